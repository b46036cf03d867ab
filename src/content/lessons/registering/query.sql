CREATE TEMPORARY FUNCTION slug
  AS 'com.example.Slug';
CREATE TEMPORARY FUNCTION url_name
  AS 'com.example.Slug';

SELECT slug('Main Page');
DESCRIBE FUNCTION EXTENDED slug;
