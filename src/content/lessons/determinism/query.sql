SELECT title, next_id('row-')
FROM titles;
