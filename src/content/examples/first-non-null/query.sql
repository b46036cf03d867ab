SELECT
  title,
  first_non_null(
    nullif(title, 'CMO'),
    'the boss',
    error('This argument was computed')
  ) AS shown
FROM titles;
