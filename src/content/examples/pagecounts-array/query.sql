WITH hours AS (
  SELECT project, page, daily_total,
    unnest(pagecounts_to_array(hourly_counts)) AS h
  -- The first ten rows are real.
  FROM (SELECT * FROM pagecounts LIMIT 10)
)
SELECT
  split_part(project, '.', 1) AS language_code,
  split_part(project, '.', 2) AS project_code,
  page, daily_total, h.hr, h.hr_ct
FROM hours
ORDER BY project, page, h.hr;
