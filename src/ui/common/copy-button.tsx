import { Check, Copy } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { copyText } from '../../state/clipboard.ts';

export function CopyButton({
  text,
  label,
  className = 'outlined',
}: {
  text: string | (() => Promise<string>);
  label: string;
  className?: string;
}): ReactNode {
  const [isCopied, setIsCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [isCopied]);
  return (
    <button
      className={`button ${className}`}
      onClick={() =>
        void Promise.resolve(typeof text === 'string' ? text : text())
          .then(copyText)
          .then(setIsCopied)
      }
    >
      {isCopied ? <Check /> : <Copy />}
      {label}
    </button>
  );
}
