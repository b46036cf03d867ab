SELECT page, daily_total,
  per_hour(daily_total)
FROM pagecounts
ORDER BY daily_total DESC
LIMIT 8;
