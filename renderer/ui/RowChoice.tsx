import type { ReactElement } from 'react';

/** The heading of a table's row, which chooses that row. */
export function RowChoice({
  name,
  isChosen,
  onChoose,
}: {
  name: string;
  isChosen: boolean;
  onChoose(): void;
}): ReactElement {
  return (
    <th scope="row">
      <button type="button" className="plain" title={name} aria-pressed={isChosen} onClick={onChoose}>
        <span className="one-line">{name}</span>
      </button>
    </th>
  );
}
