/** A value or a type that cannot cross between SQL and a function. The user can mend it. */
export class ValueError extends Error {
  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}
