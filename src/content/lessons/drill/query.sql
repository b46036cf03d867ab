SELECT page, hourly_counts,
  peak_views(hourly_counts)
FROM pagecounts
LIMIT 10;
