import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ComponentProps, PointerEvent, ReactNode } from 'react';
import type { Result } from '../../protocol/messages.ts';
import { cycleSort, useResultView } from '../../state/result-view.ts';

interface HeaderCellProps extends ComponentProps<'div'> {
  index: number;
  column: Result['columns'][number];
  width: number;
  onWidth: (width: number) => void;
}

export function HeaderCell({
  index,
  column: { name, type },
  width,
  onWidth,
  ...cell
}: HeaderCellProps): ReactNode {
  const sort = useResultView((state) => (state.sort?.column === index ? state.sort : undefined));

  function startResize(down: PointerEvent<HTMLElement>): void {
    const handle = down.currentTarget;
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (move) => onWidth(width + move.clientX - down.clientX);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  }

  return (
    <div
      {...cell}
      role="columnheader"
      aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
    >
      <div className="grid-label" title={`${name}\n${type}`} onClick={() => cycleSort(index)}>
        <div className="grid-name">
          <span className="truncate">{name}</span>
          {sort && (sort.descending ? <ArrowDown /> : <ArrowUp />)}
        </div>
        <div className="truncate grid-type">{type}</div>
      </div>
      <div className="grid-resizer" onPointerDown={startResize} />
    </div>
  );
}
