SELECT text, choose(
  text SIMILAR TO '[0-9]+',
  CAST(text AS INT),
  -1
) AS n
FROM unnest(['12', 'many', '7'])
  AS t(text);
