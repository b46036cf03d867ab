SELECT page, w.place, w.word
FROM (VALUES
  ('Main_Page'),
  ('To_be_or_not'),
  (NULL)
) AS pages(page)
LATERAL VIEW words(page) w
  AS place, word;
