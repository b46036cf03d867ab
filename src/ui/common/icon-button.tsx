import type { ComponentProps, ReactNode } from 'react';

/** A button that shows only its icon. `label` is its name and its tooltip. */
export function IconButton({
  label,
  className = '',
  ...button
}: ComponentProps<'button'> & { label: string }): ReactNode {
  return (
    <button
      type="button"
      className={`button icon ${className}`}
      aria-label={label}
      title={label}
      {...button}
    />
  );
}
