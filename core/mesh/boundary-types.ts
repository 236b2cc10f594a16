/** ADCIRC's flow boundary types (IBTYPE), by what they mean for the water. */
const TYPES_OF_KIND = {
  mainland: [0, 10, 20],
  island: [1, 11, 21],
  'given flow': [2, 12, 22, 102, 112, 122],
  radiation: [30, 32, 40, 41, 52, 152],
  'outer weir': [3, 13, 23],
  levee: [4, 24, 64],
  'levee with pipes': [5, 25],
  periodic: [94],
};

export type BoundaryKind = keyof typeof TYPES_OF_KIND;

export function boundaryKind(type: number): BoundaryKind | undefined {
  return (Object.keys(TYPES_OF_KIND) as BoundaryKind[]).find((kind) => TYPES_OF_KIND[kind].includes(type));
}
