// The engine shares its realm with users' code, and cannot be trusted once that has changed what it
// is built on. This file runs when that may have happened, so it uses nothing that it has not kept.

const { ownKeys, getOwnPropertyDescriptor, defineProperty } = Reflect;
const { is, keys } = Object;

const NAMES = [
  'Object',
  'Function',
  'Array',
  'String',
  'Number',
  'BigInt',
  'RegExp',
  'Map',
  'Set',
  'Promise',
  'Error',
  'Uint8Array',
  'DataView',
  'TextEncoder',
  'TextDecoder',
  'JSON',
  'Math',
  'Reflect',
];

interface Property {
  readonly path: string;
  readonly owner: object;
  readonly key: PropertyKey;
  readonly descriptor: PropertyDescriptor;
}

/** JavaScript's own objects, as they were before any user's code ran. */
export class BuiltIns {
  private readonly properties: Property[] = [];
  private readonly owners: object[] = [];
  private readonly keyCount: number;

  constructor() {
    const keep = (path: string, owner: object, key: PropertyKey): number =>
      this.properties.push({ path, owner, key, descriptor: getOwnPropertyDescriptor(owner, key)! });
    for (const name of NAMES) {
      const global = Reflect.get(globalThis, name) as { prototype?: object };
      keep(name, globalThis, name);
      for (const [path, owner] of [
        [name, global],
        [`${name}.prototype`, global.prototype],
      ] as const) {
        if (!owner) continue;
        this.owners.push(owner);
        for (const key of ownKeys(owner)) keep(`${path}.${String(key)}`, owner, key);
      }
    }
    this.keyCount = this.countKeys();
  }

  /** Whether a global or a method has been added. That is harmless, but is no clean slate. */
  get haveGrown(): boolean {
    return this.countKeys() !== this.keyCount;
  }

  /** Puts back whatever was replaced or deleted, and names one such thing. */
  repair(): string | undefined {
    let changed: string | undefined;
    for (let index = 0; index < this.properties.length; index++) {
      const { path, owner, key, descriptor } = this.properties[index]!;
      const now = getOwnPropertyDescriptor(owner, key);
      if (now && is(now.value, descriptor.value) && now.get === descriptor.get) continue;
      defineProperty(owner, key, descriptor);
      changed ??= path;
    }
    return changed;
  }

  private countKeys(): number {
    let count = keys(globalThis).length;
    for (let index = 0; index < this.owners.length; index++)
      count += ownKeys(this.owners[index]!).length;
    return count;
  }
}
