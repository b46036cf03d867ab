import { build } from 'vite';

// The site goes first, because it empties dist/.
for (const mode of ['production', 'single-file']) await build({ mode, logLevel: 'warn' });
