import type { ReactNode } from 'react';

/** What went wrong in a dialog, if anything did. */
export function ErrorText({ text }: { text: string | undefined }): ReactNode {
  return (
    text && (
      <p role="alert" className="error-text">
        {text}
      </p>
    )
  );
}
