SELECT
  sandbox_overloaded('Test Me') AS text,
  sandbox_overloaded(123) AS number,
  sandbox_overloaded(NAMED_STRUCT(
    'value', 'Test Me', 'otherValue', 123
  )) AS struct,
  -- A NULL field needs a type, or nothing matches.
  sandbox_overloaded(NAMED_STRUCT(
    'value', 'Test Me', 'otherValue', INT(NULL)
  )) AS null_field;
