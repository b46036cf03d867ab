SELECT
  deep_flatten([1, 2]) AS one_level,
  deep_flatten([['a'], [], ['b', 'c']]) AS two_levels,
  deep_flatten([[[[1], [2]], [[3]]]]) AS four_levels;
