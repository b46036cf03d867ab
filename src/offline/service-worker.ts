import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import type { CacheReport, Command } from './messages.ts';

declare const self: ServiceWorkerGlobalScope;

/** Every file of this release, put here by the build. */
const FILES = self.__WB_MANIFEST as (PrecacheEntry & { bytes?: number })[];
const cacheName = `udf-playground ${self.registration.scope}`;
const precache = new PrecacheController({ cacheName });
precache.addToCacheList(FILES);

self.addEventListener('install', (event) => void precache.install(event));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(self.registration.scope)) return;
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/\/$/, '/index.html');
  // A file that this release does not list may be one that a tab from an earlier release needs.
  const cached = caches.match(precache.getCacheKeyForURL(url) ?? url, {
    cacheName,
    ignoreVary: true,
  });
  event.respondWith(cached.then((response) => response ?? fetch(request)));
  if (request.mode === 'navigate') event.waitUntil(dropEarlierReleases(event));
});

self.addEventListener('message', (event) => {
  async function answer(command: Command): Promise<void> {
    if (command === 'take-over') await self.skipWaiting();
    if (command === 'repair') await precache.install(event).catch(() => {});
    event.ports[0]?.postMessage(await report());
  }
  event.waitUntil(answer(event.data as Command));
});

/** Their files stay for as long as any tab is open that may still load one. */
async function dropEarlierReleases(event: FetchEvent): Promise<void> {
  const { installing, waiting, scope } = self.registration;
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.every(
    ({ id, url }) => id === event.resultingClientId || !url.startsWith(scope),
  );
  if (isAlone && !installing && !waiting) await precache.activate(event);
}

/** From the cache itself, which the browser or its user can empty at any time. */
async function report(): Promise<CacheReport> {
  const keys = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  const size = (files: typeof FILES): number =>
    files.reduce((sum, { bytes = 1 }) => sum + bytes, 0);
  return {
    cachedBytes: size(FILES.filter(({ url }) => keys.has(precache.getCacheKeyForURL(url)!))),
    totalBytes: size(FILES),
  };
}
