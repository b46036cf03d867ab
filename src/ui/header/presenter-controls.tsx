import { ChevronLeft, ChevronRight, RotateCcw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { reset, step } from '../../state/sequence.ts';
import { useView } from '../../state/view.ts';
import { useWorkspace } from '../../state/workspace.ts';

export function PresenterControls(): ReactNode {
  const isInSequence = useWorkspace(({ lesson, example }) => Boolean(lesson ?? example));
  return (
    <>
      <button className="button" title="Page Up" disabled={!isInSequence} onClick={() => step(-1)}>
        <ChevronLeft />
        <span className="label">Previous</span>
      </button>
      <button className="button" title="Page Down" disabled={!isInSequence} onClick={() => step(1)}>
        <span className="label">Next</span>
        <ChevronRight />
      </button>
      <button className="button" title="Alt+R" onClick={() => void reset()}>
        <RotateCcw />
        <span className="label">Reset</span>
      </button>
      <button
        className="button"
        title="Alt+P"
        onClick={() => useView.setState({ isPresenting: false })}
      >
        <X />
        <span className="label">Stop presenting</span>
      </button>
    </>
  );
}
