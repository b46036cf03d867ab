import { CircleAlert, TriangleAlert, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../protocol/problem.ts';
import { useRun } from '../../state/run-store.ts';
import { run } from '../../state/run.ts';
import { applyFix, useWorkspace } from '../../state/workspace.ts';
import { SpanLink } from './span-link.tsx';

export function ProblemCard({
  problem,
  tone,
}: {
  problem: Problem;
  tone: 'error' | 'warning';
}): ReactNode {
  const { title, message, detail, hint, spans, fix } = problem;
  const ranSql = useRun((state) => state.texts.sql);
  const canFix = useWorkspace((state) => state.workspace.sql === ranSql);

  function fixAndRun(): void {
    applyFix(fix!);
    void run();
  }

  return (
    <div className={`problem ${tone}`}>
      {tone === 'error' ? <CircleAlert /> : <TriangleAlert />}
      <div className="problem-body">
        <div className="problem-head">
          <strong>{title}</strong>
          {spans.slice(0, 4).map((span, index) => (
            <SpanLink key={index} span={span} />
          ))}
        </div>
        <p className="problem-message">{message}</p>
        {detail && (
          <div className="problem-detail">
            <span>{detail.label}</span>
            <pre>{detail.lines.join('\n')}</pre>
          </div>
        )}
        {hint && <p className="problem-hint">{hint}</p>}
        {fix && canFix && (
          <button className="button outlined small" onClick={fixAndRun}>
            <WandSparkles />
            {fix.title}
          </button>
        )}
      </div>
    </div>
  );
}
