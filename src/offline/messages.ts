/** What the page can ask of a service worker. Each is answered with the state of its cache. */
export type Command = 'report' | 'repair' | 'take-over';

export interface CacheReport {
  readonly cachedBytes: number;
  readonly totalBytes: number;
}
