/** What the window's own drawing shares with the core, whose geo/ it may not import. */
export { lonNear } from '../geo/sphere.ts';
export { HOUR_S } from '../geo/units.ts';
