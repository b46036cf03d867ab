const KINDS = ['w', 'example', 'lesson', 'draft'] as const;

/** What the part of the address after `#` asks for. */
export interface Address {
  readonly target?: { readonly kind: (typeof KINDS)[number]; readonly value: string };
  readonly embed: boolean;
}

export function parseAddress(hash: string): Address {
  const parameters = new URLSearchParams(hash.replace(/^#/, ''));
  const kind = KINDS.find((name) => parameters.has(name));
  return { target: kind && { kind, value: parameters.get(kind)! }, embed: parameters.has('embed') };
}

export function formatAddress({ target, embed }: Address): string {
  return `#${[target && `${target.kind}=${encodeURIComponent(target.value)}`, embed && 'embed'].filter(Boolean).join('&')}`;
}
