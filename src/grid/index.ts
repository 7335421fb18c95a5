export type { Direction, Point, Rect, Side, Size } from './geometry.js';
export { Grid, type GridSource, type LegendOptions, type Terrains } from './grid.js';
export type { Diagonals, MoverOptions } from './move-map.js';
export type { Terrain, TerrainOptions } from './terrain.js';
