export { Decimal, type DecimalLike } from './decimal.ts';
export { Description, UDFType } from './decorators.ts';
export * from './drill.ts';
export * from './exceptions.ts';
export * from './generic-udaf.ts';
export * from './generic-udf.ts';
export * from './generic-udtf.ts';
export * from './inspector-factories.ts';
export {
  BooleanObjectInspector,
  Category,
  DoubleObjectInspector,
  IntObjectInspector,
  ListObjectInspector,
  LongObjectInspector,
  MapObjectInspector,
  ObjectInspector,
  PrimitiveCategory,
  PrimitiveObjectInspector,
  StringObjectInspector,
  StructObjectInspector,
  type StructField,
} from './inspectors.ts';
export type * from './sql-types.ts';
export { UDF } from './udf.ts';
