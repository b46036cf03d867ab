import * as Plot from '@observablehq/plot';
import type { Result } from '../../protocol/messages.ts';
import type { Answers, Chart } from '../../protocol/questions.ts';

type Points = Answers['chart']['points'];
type Axis = keyof Points[number];

const LEGEND_HEIGHT = 30;
const CHARACTER_WIDTH = 6.2;
const MAX_LABEL_LENGTH = 22;

/** The legend, if there is one, and the chart. */
export function drawChart(
  chart: Chart,
  columns: Result['columns'],
  points: Points,
  size: { width: number; height: number },
): Element[] {
  const { type } = chart;
  const kindOf = (axis: Axis): string | undefined =>
    columns.find(({ name }) => name === chart[axis])?.kind;
  const isCategory = (axis: Axis): boolean =>
    points.every((point) => typeof point[axis] !== 'number');
  const values = (axis: Axis): unknown[] =>
    points.map(({ [axis]: value }) =>
      isCategoryOf[axis]
        ? (value ?? 'NULL')
        : kindOf(axis) === 'time' && value !== null
          ? new Date(value)
          : value,
    );
  const isCategoryOf = { x: isCategory('x'), y: isCategory('y'), color: isCategory('color') };
  const [x, y] = [values('x'), values('y')];
  const color = chart.color !== undefined || type === 'heatmap' ? values('color') : 'var(--accent)';

  /** Text keeps the order of the query. Numbers and times go in their own. */
  function categories(axis: Axis): string[] {
    const names = [...new Set(values(axis) as string[])];
    if (kindOf(axis) === 'number') return names.toSorted((a, b) => Number(a) - Number(b));
    return kindOf(axis) === 'time' ? names.toSorted() : names;
  }
  const brief = (name: string): string =>
    name.length > MAX_LABEL_LENGTH ? `${name.slice(0, MAX_LABEL_LENGTH - 1)}…` : name;
  const longest = (axis: Axis): number =>
    Math.max(...categories(axis).map((name) => brief(name).length)) * CHARACTER_WIDTH;
  const scale = (axis: Axis): Plot.ScaleOptions => ({
    label: chart[axis] ?? 'rows',
    ...(isCategoryOf[axis] && {
      domain: categories(axis),
      tickFormat: brief,
      type: type === 'bar' || type === 'heatmap' ? 'band' : 'point',
    }),
  });
  const isCrowded = isCategoryOf.x && longest('x') + 4 > (size.width - 80) / categories('x').length;

  const marks: Record<Chart['type'], () => Plot.Markish> = {
    bar: () => [Plot.barY(points, { x, y, fill: color, tip: true }), Plot.ruleY([0])],
    line: () =>
      Plot.line(points, {
        x,
        y,
        stroke: color,
        sort: isCategoryOf.x ? undefined : x,
        marker: points.length < 60,
        tip: { format: { z: false } },
      }),
    scatter: () => Plot.dot(points, { x, y, fill: color, fillOpacity: 0.7, r: 2.5, tip: true }),
    heatmap: () => Plot.cell(points, { x, y, fill: color, tip: true }),
  };
  const hasLegend = Array.isArray(color);
  const plot = Plot.plot({
    width: size.width,
    height: Math.max(120, size.height - (hasLegend ? LEGEND_HEIGHT : 0)),
    marginLeft: isCategoryOf.y ? longest('y') + 36 : 60,
    marginTop: type === 'heatmap' ? 4 : 22,
    marginBottom: isCrowded ? longest('x') * 0.55 + 30 : 34,
    style: { font: '11px var(--font-ui)' },
    x: { ...scale('x'), tickRotate: isCrowded ? -30 : 0, labelArrow: 'none' },
    y: { ...scale('y'), grid: type !== 'heatmap', labelArrow: 'none' },
    color: {
      label: chart.color ?? 'rows',
      ...(type === 'heatmap'
        ? { scheme: 'viridis' }
        : hasLegend && { type: 'categorical', domain: categories('color') }),
    },
    marks: [marks[type]()],
  });
  const legend =
    hasLegend &&
    plot.legend(
      'color',
      type === 'heatmap'
        ? { height: LEGEND_HEIGHT, marginTop: 4, label: null, marginLeft: 8, marginRight: 8 }
        : {},
    );
  // Plot names its groups for scripts, in a way that screen readers must not be given.
  for (const group of plot.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label');
  return legend ? [legend, plot] : [plot];
}
