SELECT page, readable(page)
FROM pagecounts
WHERE project = 'en.z'
  AND contains(page, '_')
  AND NOT contains(page, '%')
LIMIT 8;
