import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The web app manifest, and the service worker with its list of everything in the site. */
export function offline(outDir: string): Plugin[] {
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'src/offline',
    filename: 'service-worker.ts',
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      name: 'UDF Playground',
      short_name: 'UDFs',
      description: 'Learn and try SQL user-defined functions',
      theme_color: '#0f766e',
      icons: [192, 512].map((size) => ({
        src: `icon-${size}.png`,
        sizes: `${size}x${size}`,
        type: 'image/png',
      })),
    },
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*'],
      globIgnores: ['udf-playground.html', 'manifest.webmanifest'],
      maximumFileSizeToCacheInBytes: 2 ** 26,
      manifestTransforms: [
        (entries) => ({
          manifest: entries.map((entry) => ({
            ...entry,
            bytes: entry.size,
            // A hotel's login page must not be cached in a file's place. Hosts may add to HTML.
            integrity: entry.url.endsWith('.html')
              ? undefined
              : `sha256-${hash('sha256', readFileSync(resolve(outDir, entry.url)), 'base64')}`,
          })),
        }),
      ],
    },
  });
}
