import type { ReactNode } from 'react';

interface SelectProps<Value> {
  label: string;
  hideLabel?: boolean;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value>({
  label,
  hideLabel,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactNode {
  const select = (
    <select
      className="field"
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={(event) => onChange(options[Number(event.target.value)]![0])}
    >
      {options.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
  return hideLabel ? (
    select
  ) : (
    <label className="labelled">
      <span>{label}</span>
      {select}
    </label>
  );
}
