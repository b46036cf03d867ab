SELECT add_up(1, '2', 0.5, 'n/a');
