COMPILE `
import { UDF, type int } from 'udf';

export class Replace extends UDF {
  evaluate(text: string): string {
    return text.replaceAll('e', 'E');
  }
}

export class Duplicate extends UDF {
  evaluate(text: string): string {
    return text + text;
  }
}

export class JsonExtract extends UDF {
  evaluate(json: string): int | null {
    return JSON.parse(json).val1;
  }
}
` AS TYPESCRIPT NAMED inline.ts;

CREATE TEMPORARY FUNCTION Replace AS 'Replace';
CREATE TEMPORARY FUNCTION Duplicate AS 'Duplicate';
CREATE TEMPORARY FUNCTION json_extract AS 'JsonExtract';

SELECT
  Replace(description),
  Duplicate(description),
  json_extract('{"val1": 2}')
FROM sample_08
LIMIT 5;
