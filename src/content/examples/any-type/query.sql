SELECT
  last_of(ARRAY(1, 2, 3)) AS number,
  last_of(ARRAY(DATE '2012-12-01')) AS day,
  last_of(ARRAY(
    NAMED_STRUCT('pet', 'Rex', 'toys', MAP('ball', 1)),
    NAMED_STRUCT('pet', 'Tom', 'toys', MAP('yarn', 2))
  )) AS nested;
