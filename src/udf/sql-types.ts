import type { Decimal } from './decimal.ts';

// JavaScript has one kind of number and SQL has many. These aliases say which one you mean.

/** SQL `tinyint`: a whole number from -128 to 127. */
export type tinyint = number;

/** SQL `smallint`: a whole number from -32,768 to 32,767. */
export type smallint = number;

/** SQL `int`: a whole number from -2,147,483,648 to 2,147,483,647. For more, use `bigint`. */
export type int = number;

/** SQL `float`: a 32-bit floating-point number, good for about 7 digits. */
export type float = number;

/** SQL `double`: a 64-bit floating-point number. Plain `number` means the same. */
export type double = number;

/** SQL `decimal(precision, scale)`: an exact number. Plain `decimal` means `decimal<38, 18>`. */
export type decimal<_Precision extends number = 38, _Scale extends number = 0> = Decimal;

/** SQL `date`: a day, with no time and no zone. */
export type date = Temporal.PlainDate;

/** SQL `timestamp`: a day and a time to the microsecond, with no zone. */
export type timestamp = Temporal.PlainDateTime;
