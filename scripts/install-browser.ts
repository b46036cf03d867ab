import { spawnSync } from 'node:child_process';
import { findChromium } from './browser.ts';

const INSTALLERS = [
  ...(process.getuid?.() === 0 ? ['apt-get update && apt-get install -y chromium'] : []),
  'npx playwright install chromium --no-shell',
];

for (const command of INSTALLERS) {
  if (findChromium()) break;
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
if (!findChromium())
  throw new Error('No browser could be installed. Set CHROMIUM_PATH to a Chromium or Chrome.');
