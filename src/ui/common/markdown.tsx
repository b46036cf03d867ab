import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';

/** Notes come from strangers' links. HTML in them stays text, and an image is not fetched. */
const COMPONENTS: Components = {
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  img: ({ alt }) => <em>[{alt || 'image'}]</em>,
  h1: 'h3',
  h2: 'h3',
};

export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown components={COMPONENTS}>{text}</ReactMarkdown>
    </div>
  );
}
