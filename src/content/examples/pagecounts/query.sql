WITH hours AS (
  SELECT project, page, daily_total,
    unnest(convert_fromJSON(
      pagecounts_to_json(hourly_counts),
      'array<struct<hr:int,hr_ct:int>>'
    )) AS h
  -- The first ten rows are real.
  FROM (SELECT * FROM pagecounts LIMIT 10)
)
SELECT
  split_part(project, '.', 1) AS language_code,
  split_part(project, '.', 2) AS project_code,
  page, daily_total, h.hr, h.hr_ct
FROM hours
ORDER BY project, page, h.hr;
