import { useEffect, type ReactNode } from 'react';
import { useWorkspace } from '../../state/workspace.ts';
import { useMediaQuery } from '../common/use-media-query.ts';
import { Header } from '../header/header.tsx';
import { Dialogs } from './dialogs.tsx';
import { DropZone } from './drop-zone.tsx';
import { NarrowLayout, WideLayout } from './layouts.tsx';
import { Notices } from './notices.tsx';
import { useShortcuts } from './shortcuts.ts';
import './shell.css';

export function App(): ReactNode {
  const title = useWorkspace((state) => state.workspace.title);
  const isNarrow = useMediaQuery('(max-width: 760px)');
  useShortcuts();
  useEffect(() => void (document.title = `${title} · UDF Playground`), [title]);

  return (
    <div className="app">
      <Header isNarrow={isNarrow} />
      <main>{isNarrow ? <NarrowLayout /> : <WideLayout />}</main>
      <Dialogs />
      <Notices />
      <DropZone />
    </div>
  );
}
