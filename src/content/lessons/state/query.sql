SELECT project, is_new(project)
FROM pagecounts
LIMIT 8;
