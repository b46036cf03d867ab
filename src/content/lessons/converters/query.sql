SELECT add_up(1, '2', 'n/a');
