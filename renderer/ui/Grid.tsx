/** A table that is sorted by its headings, and whose rows are chosen. Only the rows in sight are in the page. */
import './grid.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { sortedBy } from './sorted.ts';

const ROW_PX = 30;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };

export interface GridColumn<Row> {
  key: string;
  title: ReactNode;
  /** What it is sorted by, and shows unless it has a `cell`. */
  read(row: Row): string | number | undefined;
  cell?(row: Row): ReactNode;
  isFigure?: boolean;
  isGreatestFirst?: boolean;
}

interface GridProps<Row> {
  label: string;
  className: string;
  rows: Row[];
  columns: GridColumn<Row>[];
  /** The key of the column that it is sorted by at first, greatest first. */
  firstBy: string;
  headPx?: number;
  keyOf(row: Row): string | number;
  chosen?: string | number;
  onChoose(row: Row): void;
  /** Enter, or a double click. */
  onOpen?(): void;
  children?: ReactNode;
}

export function Grid<Row>({
  label,
  className,
  rows: unsorted,
  columns,
  firstBy,
  headPx = ROW_PX,
  keyOf,
  chosen,
  onChoose,
  onOpen,
  children,
}: GridProps<Row>): ReactElement {
  const [order, setOrder] = useState({ key: firstBy, isDescending: true });
  const read = columns.find(({ key }) => key === order.key)?.read ?? keyOf;
  const rows = useMemo(() => sortedBy(unsorted, read, order.isDescending), [unsorted, read, order]);
  const [scroller, id] = [useRef<HTMLDivElement>(null), useId()];
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    paddingStart: headPx,
    scrollPaddingStart: headPx,
    overscan: 6,
  });
  const place = rows.findIndex((row) => keyOf(row) === chosen);
  useEffect(() => {
    if (place >= 0) virtual.scrollToIndex(place);
  }, [chosen]);

  const items = virtual.getVirtualItems();
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? -1];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || rows.length === 0) return;
    if (event.key === 'Enter' && place >= 0) onOpen?.();
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const next = Math.min(rows.length - 1, Math.max(0, place + (event.shiftKey ? 10 : 1) * STEPS[event.key]));
    onChoose(rows[next]);
    virtual.scrollToIndex(next);
  };
  const heading = ({ key, title, isFigure, isGreatestFirst = false }: GridColumn<Row>): ReactElement => {
    const isSorted = key === order.key;
    const sortBy = (): void => {
      setOrder({ key, isDescending: isSorted ? !order.isDescending : isGreatestFirst });
      virtual.scrollToOffset(0);
    };
    return (
      <th
        key={key}
        scope="col"
        className={isFigure ? 'figure' : key}
        aria-sort={isSorted ? (order.isDescending ? 'descending' : 'ascending') : undefined}
      >
        <button type="button" className="plain" onClick={sortBy}>
          {title}
          {isSorted && (order.isDescending ? <ArrowDown /> : <ArrowUp />)}
        </button>
      </th>
    );
  };
  const gap = (count: number) =>
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: It only takes up the room of the rows that are left out.
    count > 0 && <tr aria-hidden="true" style={{ height: count * ROW_PX }} />;

  return (
    <div className={`grid ${className}`} ref={scroller} data-scrolls-across>
      <table
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: This is ARIA's pattern for a table whose rows are chosen.
        role="grid"
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={place >= first && place <= last ? `${id}-${place}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr aria-rowindex={1} style={{ height: headPx }}>
            {columns.map(heading)}
          </tr>
        </thead>
        <tbody>
          {gap(first)}
          {rows.slice(first, last + 1).map((row, at) => (
            <tr
              key={keyOf(row)}
              id={`${id}-${first + at}`}
              aria-rowindex={first + at + 2}
              aria-selected={first + at === place}
              onClick={() => onChoose(row)}
              onDoubleClick={onOpen}
            >
              {columns.map((column) => (
                <td key={column.key} className={column.isFigure ? 'figure' : undefined}>
                  {(column.cell ?? column.read)(row)}
                </td>
              ))}
            </tr>
          ))}
          {gap(rows.length - 1 - last)}
        </tbody>
      </table>
      {children}
    </div>
  );
}
