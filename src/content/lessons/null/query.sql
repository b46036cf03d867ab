SELECT prefix, title,
  full_title(prefix, title)
FROM (VALUES
  ('File', 'Logo.svg'),
  (NULL, 'Main_Page'),
  ('Talk', NULL)
) AS pages(prefix, title);
