import * as v from 'valibot';
import { CountSchema, ProblemSchema } from './problem.ts';

export const MAX_FILE_BYTES = 2 ** 30;

export const ColumnSchema = v.object({ name: v.string(), type: v.string() });
export type Column = v.InferOutput<typeof ColumnSchema>;

export const TableSchema = v.object({
  name: v.string(),
  columns: v.array(ColumnSchema),
  rowCount: v.optional(CountSchema),
});
export type Table = v.InferOutput<typeof TableSchema>;

/** The types that a user can give to an imported column. */
export const COLUMN_CHOICES = [
  'string',
  'int',
  'bigint',
  'double',
  'double, decimal comma',
  'boolean',
  'date',
  'date, day first',
  'date, month first',
  'timestamp',
] as const;
export type ColumnChoice = (typeof COLUMN_CHOICES)[number];

const DialectSchema = v.object({ delimiter: v.string(), header: v.boolean(), skip: CountSchema });

/** What a user has said about a file, over what was detected. */
export const ImportOptionsSchema = v.object({
  dialect: v.optional(v.partial(DialectSchema)),
  columns: v.optional(
    v.array(
      v.object({
        detected: v.string(),
        name: v.string(),
        type: v.optional(v.picklist(COLUMN_CHOICES)),
      }),
    ),
  ),
  /** Takes only the first lines, or only those of one Wikimedia project. */
  part: v.optional(v.object({ lines: v.optional(CountSchema), project: v.optional(v.string()) })),
  /** For a generated sample: how many variations of each row of page views to make. */
  copies: v.optional(v.pipe(CountSchema, v.maxValue(100))),
});
export type ImportOptions = v.InferOutput<typeof ImportOptionsSchema>;

export const ImportReportSchema = v.object({
  table: TableSchema,
  format: v.string(),
  /** The names of the columns before any correction. */
  detected: v.array(v.string()),
  dialect: v.optional(DialectSchema),
  preview: v.array(v.array(v.nullable(v.string()))),
  /** What the user should know about how the file was read. */
  notes: v.array(v.string()),
  rejectedCount: CountSchema,
  /** The first of the lines that could not be read. */
  rejected: v.array(v.object({ line: CountSchema, text: v.string(), reason: v.string() })),
});
export type ImportReport = v.InferOutput<typeof ImportReportSchema>;

export const ImportOutcomeSchema = v.union([
  /** `unpacked` is what was read, when that is not the file itself. Loading it again is quicker. */
  v.object({ report: ImportReportSchema, unpacked: v.optional(v.instance(Blob)) }),
  v.object({ problem: ProblemSchema, spent: v.boolean(), tooLarge: v.boolean() }),
]);
export type ImportOutcome = v.InferOutput<typeof ImportOutcomeSchema>;

export const ProgressSchema = v.object({ stage: v.string(), fraction: v.optional(v.number()) });
export type Progress = v.InferOutput<typeof ProgressSchema>;
