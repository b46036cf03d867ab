SELECT mean_length(word),
  avg(length(word))
FROM (VALUES
  ('a'), ('b'), ('four'), ('twenty')
) AS words(word);
