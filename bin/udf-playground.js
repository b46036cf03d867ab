#!/usr/bin/env node
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import compression from '@polka/compression';
import sirv from 'sirv';

const HELP = `Serves the UDF Playground from this computer.

Usage: udf-playground [--port <number>] [--host <address>]

  --port  The port to listen on, or 0 for any free one (default: 4780)
  --host  The address to listen on (default: 127.0.0.1, this computer only).
          With 0.0.0.0, everyone on the network can open it, as in a classroom.
  --help  Shows this text`;

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(`udf-playground: ${message}`);
  process.exit(1);
};

function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: 'string', default: '4780' },
        host: { type: 'string', default: '127.0.0.1' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}\n\n${HELP}`);
  }
}

/** @param {import('node:net').AddressInfo} listening */
function addressesOf({ address, family, port }) {
  const own = Object.values(networkInterfaces()).flatMap(
    (list) => list?.filter((entry) => entry.family === 'IPv4') ?? [],
  );
  const hosts = ['0.0.0.0', '::'].includes(address)
    ? own.map((entry) => entry.address)
    : [family === 'IPv6' ? `[${address}]` : address];
  return hosts.map((host) => `http://${host}:${port}/`);
}

const { port, host, help } = readOptions();
if (help) {
  console.log(HELP);
  process.exit(0);
}
if (!/^\d+$/.test(port) || Number(port) > 65_535)
  fail(`--port takes a number from 0 to 65535, not "${port}".`);
// Node would take an empty host for every address.
if (host === '') fail('--host takes an address, such as 0.0.0.0.');

const site = sirv(fileURLToPath(new URL('../dist', import.meta.url)), {
  etag: true,
  setHeaders: (response, path) =>
    response.setHeader(
      'Cache-Control',
      path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    ),
});
const compress = compression({ mimes: /text|javascript|json|wasm|svg/, level: 4 });

const server = createServer((request, response) => {
  // Compressing pays on a classroom's Wi-Fi, and only costs time on this computer.
  if (request.socket.remoteAddress === request.socket.localAddress) site(request, response);
  else compress(request, response, () => site(request, response));
});
server.on('error', (/** @type {NodeJS.ErrnoException} */ error) =>
  fail(
    error.code === 'EADDRINUSE'
      ? `Port ${port} is in use. Choose another with --port.`
      : `Cannot listen on ${host}, port ${port}: ${error.message}`,
  ),
);
server.listen(Number(port), host, () => {
  const addresses = addressesOf(/** @type {import('node:net').AddressInfo} */ (server.address()));
  console.log(
    `The UDF Playground is at\n${addresses.map((address) => `  ${address}`).join('\n')}\nPress Ctrl+C to stop.`,
  );
});
