SELECT species,
  largest(body_mass_g, 3) AS heaviest
FROM penguins
GROUP BY species
ORDER BY species;
