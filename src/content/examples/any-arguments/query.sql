SELECT
  tuple_of(title) AS one,
  tuple_of(title, freq, ARRAY(freq > 3)) AS three
FROM titles;
