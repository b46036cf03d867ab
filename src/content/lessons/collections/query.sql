SELECT tally(
  split('to be or not to be', ' ')
) AS counts;
