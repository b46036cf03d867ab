import { expect, test } from 'vitest';
import { resolveOverload } from './overloads.ts';
import { readVectors, vectorType } from './testing/vectors.ts';

test.each(readVectors('resolution'))('resolves as Hive does: vector %$, $args', (vector) => {
  const signatures = vector.overloads.map(({ params, varargs }) => ({
    params: params.map(vectorType),
    varargs,
  }));
  const resolution = resolveOverload(signatures, vector.args.map(vectorType));
  const found =
    resolution.outcome === 'match' ? { index: resolution.index } : { error: resolution.outcome };
  expect(found).toEqual(vector.expect);
});
