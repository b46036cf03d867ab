import { UDF, Description } from 'udf';

@Description({
  value: '_FUNC_(text) - makes text fit for a URL',
  extended: "SELECT _FUNC_('Main Page');",
})
export class Slug extends UDF {
  evaluate(text: string | null): string | null {
    if (text === null) return null;
    return text.toLowerCase().replaceAll(' ', '-');
  }
}
