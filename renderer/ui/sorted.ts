/** Rows with no value come last, either way. */
export function sortedBy<Row>(
  rows: Row[],
  read: (row: Row) => string | number | undefined,
  isDescending: boolean,
): Row[] {
  const valued = rows.map((row) => ({ row, value: read(row) ?? Number.NaN }));
  const known = valued
    .filter(({ value }) => !Number.isNaN(value))
    .sort((a, b) => (isDescending ? -1 : 1) * (Number(a.value > b.value) - Number(a.value < b.value)));
  return [...known, ...valued.filter(({ value }) => Number.isNaN(value))].map(({ row }) => row);
}
