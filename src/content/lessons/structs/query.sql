SELECT page,
  parse_title(page) AS title,
  parse_title(page).name AS name
FROM pagecounts
LIMIT 8;
