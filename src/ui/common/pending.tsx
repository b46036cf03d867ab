import { CircleAlert, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../protocol/problem.ts';
import { EmptyState } from './empty-state.tsx';

/** Stands in for something that is loading, or that could not be. */
export function Pending({
  problem,
  doing,
}: {
  problem: Problem | undefined;
  doing: string;
}): ReactNode {
  if (!problem) return <EmptyState icon={<LoaderCircle className="spin" />} title={doing} />;
  return (
    <EmptyState icon={<CircleAlert />} title={problem.title}>
      <p>
        {problem.message} {problem.hint}
      </p>
    </EmptyState>
  );
}
