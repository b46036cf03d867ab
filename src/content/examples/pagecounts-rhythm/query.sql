WITH hours AS (
  SELECT
    split_part(project, '.', 1) AS language,
    unnest(range(24)) AS hr,
    unnest(views_by_hour(hourly_counts)) AS n
  FROM pagecounts
  WHERE project LIKE '%.z'
)
SELECT language, hr, sum(n) AS views,
  round(100 * views / sum(views)
    OVER (PARTITION BY language), 1) AS percent
FROM hours
GROUP BY language, hr
ORDER BY language, hr;
