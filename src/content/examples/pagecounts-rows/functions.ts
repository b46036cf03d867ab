import {
  GenericUDTF, Description, inspectorFor,
  type StructObjectInspector,
} from 'udf';

@Description({ name: 'pagecounts_hours' })
export class PagecountsHours extends GenericUDTF {
  initialize(): StructObjectInspector {
    return inspectorFor('struct<hr:int,hr_ct:int>');
  }

  process([counts]: [string | null]): void {
    const parts = counts?.match(/[A-X](\d+|\?)/gi);
    for (const part of parts ?? []) {
      this.forward([
        part.toUpperCase().charCodeAt(0) - 65,
        part[1] === '?' ? null : Number(part.slice(1)),
      ]);
    }
  }
}
