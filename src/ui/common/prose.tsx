import { lazy, type ReactNode } from 'react';
import { Later } from './later.tsx';

const Markdown = lazy(async () => ({ default: (await import('./markdown.tsx')).Markdown }));

/** Markdown, which shows as its source until the renderer has loaded. */
export function Prose({ text }: { text: string }): ReactNode {
  return (
    <Later fallback={<div className="markdown">{text}</div>}>
      <Markdown text={text} />
    </Later>
  );
}
