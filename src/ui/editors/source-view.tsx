import { useEffect, useRef, type ReactNode } from 'react';
import { createEditor } from '../../editor/create-editor.ts';
import { monaco } from '../../editor/monaco.ts';
import './code-editor.tsx';

/** Read-only TypeScript, scrolled to a class. */
export function SourceView({
  source,
  className,
}: {
  source: string;
  className: string;
}): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const model = monaco.editor.createModel(source, 'typescript', monaco.Uri.file('shipped.ts'));
    const editor = createEditor(container.current!, {
      model,
      readOnly: true,
      tabFocusMode: true,
      ariaLabel: `Source of ${className}`,
    });
    const decorator = source.lastIndexOf(
      '@Description',
      source.indexOf(`export class ${className} `),
    );
    editor.setScrollTop(editor.getTopForLineNumber(model.getPositionAt(decorator).lineNumber) - 8);
    return () => {
      editor.dispose();
      model.dispose();
    };
  }, [source, className]);
  return <div ref={container} className="editor source-view" />;
}
