CREATE TEMPORARY FUNCTION my_lower AS 'Lower';

SELECT my_lower(title), sum(freq)
FROM titles
GROUP BY my_lower(title)
ORDER BY 1;
