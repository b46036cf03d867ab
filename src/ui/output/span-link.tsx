import type { ReactNode } from 'react';
import type { Span } from '../../protocol/problem.ts';
import { useRun } from '../../state/run-store.ts';
import { reveal } from '../../state/view.ts';
import { FILES } from '../editors/files.ts';

/** Such as `functions.ts:12`. It leads to that place. */
export function SpanLink({ span }: { span: Span }): ReactNode {
  const text = useRun((state) => state.texts[span.file]);
  const line = text.slice(0, span.start).split('\n').length;
  return (
    <button className="span-link" onClick={() => reveal(span)}>
      {FILES[span.file].name}:{line}
    </button>
  );
}
