// Modules that scripts/vite makes, and those of packages that come without types.

declare module '*.ts?compiled' {
  const compiled: import('./protocol/compiled-module.ts').CompiledModule;
  export default compiled;
}

declare module 'virtual:*-url' {
  const url: string;
  export default url;
}

declare module 'virtual:udf-typings' {
  const files: Record<string, string>;
  export default files;
  /** As an import would list them, such as `UDF` and `type int`. */
  export const exported: string[];
}

declare module 'monaco-editor/languages/features/typescript/lib/typescriptServices' {
  export const typescript: typeof import('typescript');
}

declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export interface BitReader {
    readonly bytesRead: number;
  }
  export default function bitIterator(next: () => Uint8Array | undefined): BitReader;
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  import type { BitReader } from 'unbzip2-stream/lib/bit_iterator.js';

  const bzip2: {
    /** Gives the block size, in units of 100,000 bytes. */
    header(bits: BitReader): number;
    /** Decodes one block. Gives the checksum so far, or null at the end of the stream. */
    decompress(
      bits: BitReader,
      onByte: (byte: number) => void,
      work: Int32Array,
      size: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
