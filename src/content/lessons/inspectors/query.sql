SELECT
  how_many(ARRAY('a', 'b', 'c')),
  how_many(MAP('x', 1, 'y', 2));
