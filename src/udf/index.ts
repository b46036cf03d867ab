export { Decimal, type DecimalLike } from './decimal.ts';
export { Description, UDFType } from './decorators.ts';
export { HiveException, UDFArgumentException, UDFArgumentLengthException, UDFArgumentTypeException } from './exceptions.ts';
export type { date, decimal, double, float, int, smallint, timestamp, tinyint } from './sql-types.ts';
export { UDF } from './udf.ts';
