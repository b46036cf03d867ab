import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

export const VEGA_FILES = ['birdstrikes.csv', 'earthquakes.json', 'penguins.json'];

export function vegaPath(fileName: string): string {
  return resolve(import.meta.dirname, '../../node_modules/vega-datasets/data', fileName);
}

/** Puts the real sample sets beside the generated ones, straight from their package. */
export function vegaSamples(): Plugin {
  return {
    name: 'vega-samples',
    configureServer({ middlewares }) {
      for (const name of VEGA_FILES)
        middlewares.use(`/sample-data/${name}`, (_request, response) =>
          response.end(readFileSync(vegaPath(name))),
        );
    },
    generateBundle() {
      for (const name of VEGA_FILES)
        this.emitFile({
          type: 'asset',
          fileName: `sample-data/${name}`,
          source: readFileSync(vegaPath(name)),
        });
    },
  };
}
