SELECT sum(
  ascii(hourly_counts) - 65
) AS built_in
FROM pagecounts;

SELECT sum(
  first_hour(hourly_counts)
) AS udf
FROM pagecounts;
