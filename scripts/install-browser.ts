import { spawnSync } from 'node:child_process';
import { findChromium, findFirefox } from './browser.ts';

function run(command: string): void {
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

const missing = [
  ...(findChromium() ? [] : ['chromium']),
  ...(findFirefox() ? [] : ['firefox-esr']),
];
if (missing.length > 0 && process.getuid?.() === 0)
  run(`apt-get update -qq && apt-get install -qq ${missing.join(' ')}`);
if (!findChromium()) run('npx playwright install chromium --no-shell');
if (!findChromium())
  throw new Error('No browser could be installed. Set CHROMIUM_PATH to a Chromium or Chrome.');
