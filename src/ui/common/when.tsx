import type { ReactNode } from 'react';

export function When({ time }: { time: number }): ReactNode {
  const date = new Date(time);
  return (
    <time className="muted" dateTime={date.toISOString()}>
      {date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
    </time>
  );
}
