SELECT page, readable(page)
FROM pagecounts
WHERE contains(page, '_')
LIMIT 8;
