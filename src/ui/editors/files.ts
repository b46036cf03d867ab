import type { Span } from '../../protocol/problem.ts';

export const FILES: Record<Span['file'], { name: string; language: string }> = {
  udfs: { name: 'functions.ts', language: 'TypeScript' },
  sql: { name: 'query.sql', language: 'DuckDB SQL' },
};
