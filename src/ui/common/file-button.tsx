import { useRef, type ChangeEvent, type ComponentProps, type ReactNode } from 'react';

interface FileButtonProps extends ComponentProps<'button'> {
  /** The name of the hidden input. */
  inputLabel: string;
  accept?: string;
  onFiles: (files: File[]) => void;
}

export function FileButton({ inputLabel, accept, onFiles, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
    onFiles([...(target.files ?? [])]);
    // So that picking the same file again counts as a change.
    target.value = '';
  }
  return (
    <>
      <button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        accept={accept}
        aria-label={inputLabel}
        onChange={onChange}
      />
    </>
  );
}
