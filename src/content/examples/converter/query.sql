SELECT
  sandbox_complex_generic(NAMED_STRUCT(
    'value', 'Test Me', 'otherValue', 123
  )) AS exact,
  sandbox_complex_generic(NAMED_STRUCT(
    'value', 123, 'otherValue', 123
  )) AS converted,
  sandbox_complex_generic(NAMED_STRUCT(
    'value', 'Hola', 'otherValue', 'banana'
  )) AS not_a_number;
