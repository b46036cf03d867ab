import type { Result } from '../protocol/messages.ts';
import type { Chart } from '../protocol/questions.ts';

type Columns = Result['columns'];

function namesOf(columns: Columns, kind: Columns[number]['kind']): string[] {
  return columns.filter((column) => column.kind === kind).map(({ name }) => name);
}

/** A chart of a type, with columns that suit it. Queries mostly end on what they measure. */
export function chartOfType(type: Chart['type'], columns: Columns): Chart {
  const [numbers, times, texts] = [
    namesOf(columns, 'number'),
    namesOf(columns, 'time'),
    namesOf(columns, 'text'),
  ];
  const measure = columns.length > 1 ? numbers.at(-1) : undefined;
  const otherNumbers = numbers.filter((name) => name !== measure);
  const fallback = columns[0]!.name;
  if (type === 'scatter') {
    const [x = fallback, y = x] = [...times.slice(0, 1), ...numbers, ...texts];
    return { type, x, y, color: texts.find((name) => name !== x && name !== y) };
  }
  if (type === 'heatmap') {
    const [x = fallback, y = x] = [
      ...[...times, ...otherNumbers].slice(0, 1),
      ...texts,
      ...otherNumbers.slice(1),
    ];
    return { type, x, y, color: measure };
  }
  const x =
    (type === 'bar'
      ? [...texts, ...times, ...otherNumbers]
      : [...times, ...otherNumbers, ...texts])[0] ?? fallback;
  return { type, x, y: measure, color: texts.find((name) => name !== x) };
}

export function suggestChart(columns: Columns): Chart {
  const numbers = columns.filter(({ kind }) => kind === 'number');
  const fractions = numbers.filter(({ type }) => /float|double|decimal/.test(type));
  if (namesOf(columns, 'time').length > 0) return chartOfType('line', columns);
  if (fractions.length >= 2) return chartOfType('scatter', columns);
  return chartOfType(numbers.length >= 2 && columns.length <= 3 ? 'line' : 'bar', columns);
}

/** The saved chart if this result has its columns, or else a first choice. */
export function chartFor(saved: Chart | undefined, columns: Columns): Chart {
  const fits =
    saved &&
    [saved.x, saved.y, saved.color].every(
      (name) => name === undefined || columns.some((column) => column.name === name),
    );
  return fits ? saved : suggestChart(columns);
}
