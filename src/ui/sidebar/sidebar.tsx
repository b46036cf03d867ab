import { lazy, type ReactNode } from 'react';
import { useWorkspace } from '../../state/workspace.ts';
import { Later } from '../common/later.tsx';
import { FunctionList } from './function-list.tsx';
import { TableList } from './table-list.tsx';
import './sidebar.css';

const Markdown = lazy(async () => ({ default: (await import('../common/markdown.tsx')).Markdown }));

export function Sidebar(): ReactNode {
  const notes = useWorkspace((state) => state.workspace.notes);
  return (
    <aside className="sidebar" aria-label="Notes, tables and functions">
      {notes && (
        <section aria-label="Notes">
          <div className="sidebar-heading">
            <h2>Notes</h2>
          </div>
          <Later fallback={<div className="markdown">{notes}</div>}>
            <Markdown text={notes} />
          </Later>
        </section>
      )}
      <TableList />
      <FunctionList />
    </aside>
  );
}
