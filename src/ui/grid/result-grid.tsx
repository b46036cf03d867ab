import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, useSyncExternalStore, type ReactNode } from 'react';
import type { ResultPages } from '../../sandbox/result-pages.ts';
import { HEADER_HEIGHT, ROW_HEIGHT, useRowWindow } from './use-row-window.ts';
import './grid.css';

const CHARACTER_WIDTH = 7.5;

export function ResultGrid({ pages }: { pages: ResultPages }): ReactNode {
  const { columns, rowCount } = pages.result;
  const scroller = useRef<HTMLDivElement>(null);
  useSyncExternalStore(pages.subscribe, pages.getVersion);
  const rows = useRowWindow(scroller, rowCount);
  const gutter = Math.max(2, String(rowCount).length) * CHARACTER_WIDTH + 20;
  const width = (index: number): number => {
    const lengths = [
      columns[index]!.name.length,
      Math.min(columns[index]!.type.length, 30),
      ...pages.sample(index).map((cell) => cell?.length ?? 4),
    ];
    return Math.min(420, Math.max(64, Math.max(...lengths) * CHARACTER_WIDTH + 26));
  };
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: width,
    paddingStart: gutter,
    overscan: 4,
  });
  const shown = virtualizer.getVirtualItems();

  return (
    <div
      ref={scroller}
      className="grid"
      role="grid"
      aria-label="Results"
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length}
      tabIndex={0}
    >
      <div
        style={{ height: rows.scrollHeight, width: virtualizer.getTotalSize(), minWidth: '100%' }}
      >
        <div className="grid-window">
          <div
            role="row"
            aria-rowindex={1}
            className="grid-header"
            style={{ height: HEADER_HEIGHT }}
          >
            <div className="grid-gutter" style={{ width: gutter }} aria-hidden />
            {shown.map(({ index, start, size }) => (
              <div
                key={index}
                role="columnheader"
                aria-colindex={index + 1}
                className="grid-cell"
                data-numeric={columns[index]!.numeric}
                style={{ left: start, width: size }}
              >
                <div className="truncate grid-name">{columns[index]!.name}</div>
                <div className="truncate grid-type">{columns[index]!.type}</div>
              </div>
            ))}
          </div>
          {Array.from({ length: rows.end - rows.first }, (_, offset) => rows.first + offset).map(
            (row) => (
              <div
                key={row}
                role="row"
                aria-rowindex={row + 2}
                className="grid-row"
                style={{
                  height: ROW_HEIGHT,
                  top: HEADER_HEIGHT + (row - rows.first) * ROW_HEIGHT - rows.shift,
                }}
              >
                <div className="grid-gutter" style={{ width: gutter }} aria-hidden>
                  {row + 1}
                </div>
                {shown.map(({ index, start, size }) => {
                  const cell = pages.cell(row, index);
                  return (
                    <div
                      key={index}
                      role="gridcell"
                      aria-colindex={index + 1}
                      className="grid-cell"
                      data-numeric={columns[index]!.numeric}
                      data-special={cell === null ? 'null' : cell === '' ? 'empty' : undefined}
                      style={{ left: start, width: size }}
                    >
                      {cell === null ? 'NULL' : cell}
                    </div>
                  );
                })}
              </div>
            ),
          )}
        </div>
      </div>
    </div>
  );
}
