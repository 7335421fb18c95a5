import { CellShape } from '../../../debug/cell-shape.js';
import { arrowHead, bendOf } from '../../../debug/trail-lines.js';
import type { Point, Rect, Size } from '../../../grid/geometry.js';
import type { Grid } from '../../../grid/grid.js';
import { Projection } from '../../../grid/projection.js';
import { shortened } from '../output.js';
import { countTerrains, type ExtraCosts, INKS, terrainInks } from './palette.js';
import { farCorner, hexRuns, hexUnits, SvgPen, thinWallPaths } from './svg-features.js';
import { colorRuns, escapeMarkup, round } from './svg-parts.js';

// In pixels of the picture.
const MAP_SIDE = 1024;
const LARGEST_CELL = 40;
const LEAST_WIDTH = 520;
const PADDING = 28;
const HEADER = 92;
const KEY_LINE = 24;
const LETTER = 7;

/** Hexes of fewer pixels than this are drawn as bricks, and cells of fewer than the other get no grid lines. */
const LEAST_FOR_HEXES = 5;
const LEAST_FOR_LINES = 8;

const MOST_LINKS = 2000;
const MOST_KEYS = 24;
const TEXT = '#1f2737';
const QUIET = '#667085';
const SEAM = '#d6409f';
const THIN_WALL_COLORS = ['#8a5a2b', '#4c7fb0', '#3f6b57', '#6c4f73', '#b8860b'];

const svgText = (text: string, most: number): string => escapeMarkup(shortened(text, most));

/**
 * A picture of a map, with a title, rulers and a key. Places are map positions, and later calls draw over earlier ones.
 */
export class SvgMap {
  readonly shape: CellShape;
  readonly #grid: Grid;
  readonly #projection: Projection;
  /** The map in pixels. */
  readonly #extent: Size;
  readonly #title: string;
  readonly #caption: string;
  /** Pixels a cell. */
  readonly #scale: number;
  readonly #cells: string[] = [];
  readonly #shapes: string[] = [];
  readonly #labels: string[] = [];
  readonly #labelled: Rect[] = [];
  readonly #key: { label: string; color: string }[] = [];

  constructor(grid: Grid, title: string, caption: string) {
    this.#grid = grid;
    this.#title = title;
    this.#caption = caption;
    const fitting = MAP_SIDE / Math.max(grid.width, grid.height);
    this.#scale = fitting < 1 ? fitting : Math.min(LARGEST_CELL, Math.floor(fitting));
    const { geometry } = grid;
    this.#projection = new Projection(grid, { tileSize: this.#scale });
    this.shape = new CellShape(geometry, this.#projection);
    const end = this.#toPixels(farCorner(geometry));
    this.#extent = { width: end.x, height: end.y };
  }

  readonly #toPixels = (place: Point): Point => {
    const { x, y } = this.#projection.toPixels(place.x, place.y);
    return { x: round(x), y: round(y) };
  };

  #pointsText(places: readonly Point[]): string {
    return places
      .map(this.#toPixels)
      .map(({ x, y }) => `${x},${y}`)
      .join(' ');
  }

  /** Fills each cell, given by its index, with a colour or leaves it as it is. */
  cells(colorAt: (cell: number) => string | undefined): void {
    const { geometry } = this.#grid;
    if (geometry.hex) {
      for (const [color, runs] of hexRuns(geometry, colorAt, this.#scale >= LEAST_FOR_HEXES)) {
        this.#cells.push(`<path fill="${color}" transform="${hexUnits(geometry)}" d="${runs}"/>`);
      }
    } else {
      for (const [color, rows] of colorRuns(geometry, colorAt))
        this.#cells.push(`<path stroke="${color}" d="${rows}"/>`);
    }
  }

  /** Fills each cell with the colour of its terrain, and puts the terrains in the key. */
  terrains(): void {
    const grid = this.#grid;
    const [inks, counts] = [terrainInks(grid), countTerrains(grid)];
    if (grid.geometry.hex) this.cells(() => INKS.floor.color);
    this.cells((cell) => (inks[grid.codes[cell]] === INKS.floor ? undefined : inks[grid.codes[cell]].color));
    grid.terrains.forEach(({ name }, code) => {
      if (counts[code] > 0 && name !== 'floor')
        this.explain(/^\d/.test(name) ? `cost ${name}` : name, inks[code].color);
    });
  }

  /** Tints the cells that have an extra cost. Their terrain shows through. */
  extraCosts({ inkAt, key }: ExtraCosts): void {
    if (key.length === 0) return;
    this.#cells.push('<g opacity="0.8">');
    this.cells((cell) => inkAt(cell)?.color);
    this.#cells.push('</g>');
    for (const { ink, label } of key) this.explain(label, ink.color);
  }

  /** Draws the grid's seams, thin walls and links, and puts them in the key. */
  features(): void {
    const grid = this.#grid;
    if (grid.wrap) {
      const pen = new SvgPen(this.#toPixels);
      this.shape.seams(pen, { x: 0, y: 0, width: grid.width, height: grid.height });
      this.#stroke(pen.data, SEAM, 2.5, this.#scale < LEAST_FOR_LINES ? '' : '0.1 5');
      this.explain('wraps round', SEAM);
    }
    for (const [order, [code, pen]] of [...thinWallPaths(grid, this.shape, this.#toPixels)].entries()) {
      const { name, cost, opaque } = grid.terrains[code];
      const color = name === 'wall' ? INKS.wall.color : THIN_WALL_COLORS[order % THIN_WALL_COLORS.length];
      const width = Math.max(1, round(this.#scale * (opaque ? 0.16 : 0.09)));
      this.#stroke(pen.data, color, width, cost < Infinity ? `${round(width / 2)} ${round(width * 2)}` : '');
      this.explain(`thin wall${name === 'wall' ? '' : `: ${name}`}${cost < Infinity ? `, +${cost}` : ''}`, color);
    }
    const { color } = INKS.link;
    for (const link of grid.links.slice(0, MOST_LINKS)) {
      const [from, to] = [this.shape.centre(link.from), this.shape.centre(link.to)];
      this.curve(from, to, color);
      const [bend, end] = [bendOf(from, to), to].map(this.#toPixels);
      const size = Math.max(5, this.#scale * 0.24);
      const head = arrowHead(bend, end, size, size).map(({ x, y }) => `${round(x)} ${round(y)}`);
      if (link.oneWay) this.#stroke(`M${head.join('L')}`, color, 2, '');
      for (const place of [from, to]) this.dot(place, color, 0.55);
    }
    if (grid.links.length > MOST_LINKS) this.explain(`link (${MOST_LINKS} of ${grid.links.length})`, color);
    else if (grid.links.length > 0) this.explain('link', color);
  }

  /** The curve of a link. A bold one is dotted. */
  curve(from: Point, to: Point, color: string, bold = false): void {
    const [start, bend, end] = [from, bendOf(from, to), to].map((place) => this.#pointsText([place]));
    const width = bold ? Math.max(3, round(this.#scale / 6)) : 1.5;
    this.#stroke(`M${start}Q${bend} ${end}`, color, width, bold ? `0.1 ${round(width * 1.8)}` : '');
  }

  #stroke(data: string, color: string, width: number, dashes: string): void {
    const dashed = dashes && ` stroke-dasharray="${dashes}"`;
    this.#shapes.push(`<path d="${data}" fill="none" stroke="${color}" stroke-width="${width}"${dashed}/>`);
  }

  /** A block of cells with an outline. */
  block({ x, y, width, height }: Rect, color: string, opacity: number, oval = false): void {
    const { geometry } = this.#grid;
    if (geometry.hex && width * height === 1) {
      const pen = new SvgPen(this.#toPixels);
      this.shape.outline(pen, x, y);
      this.#shapes.push(`<path d="${pen.data}" fill="${color}" fill-opacity="${opacity}"/>`);
      return;
    }
    const [moreX, moreY] = [
      +(geometry.pointed && height > 1) / 2,
      +(geometry.hex && !geometry.pointed && width > 1) / 2,
    ];
    const start = this.#toPixels({ x: moreX ? x : geometry.left(x, y), y: moreY ? y : geometry.top(x, y) });
    const across = round((width + moreX) * this.#projection.xPerU);
    const down = round((height + moreY) * this.#projection.yPerV);
    const shape = `x="${start.x}" y="${start.y}" width="${across}" height="${down}"`;
    const corners = oval ? `rx="${across / 2}" ry="${down / 2}"` : 'rx="2"';
    this.#shapes.push(
      `<rect ${shape} ${corners} fill="${color}" fill-opacity="${opacity}" stroke="${color}" stroke-width="1.5"/>`,
    );
  }

  /** A line through places. A bold one has a pale edge, to stand out from walls. */
  line(places: readonly Point[], color: string, { bold = false, closed = false } = {}): void {
    const points = this.#pointsText(places);
    const shape = closed ? `polygon fill="${color}" fill-opacity="0.12"` : 'polyline fill="none"';
    const width = bold ? Math.max(3, round(this.#scale / 4)) : 1.5;
    if (bold) this.#shapes.push(`<${shape} points="${points}" stroke="#fff" stroke-width="${width + 2.5}"/>`);
    const dashes = bold || closed ? '' : ' stroke-dasharray="5 4"';
    this.#shapes.push(`<${shape} points="${points}" stroke="${color}" stroke-width="${width}"${dashes}/>`);
  }

  /** A dot on a place, `share` times the usual size. */
  dot(place: Point, color: string, share = 1): void {
    const { x, y } = this.#toPixels(place);
    const radius = round(Math.max(7, this.#scale * 0.36) * share);
    const centre = `cx="${x}" cy="${y}"`;
    this.#shapes.push(`<circle ${centre} r="${radius}" fill="${color}" stroke="#fff" stroke-width="${2 * share}"/>`);
  }

  /** A name over a place, or under it if that is taken. It is left out where it would cover another. */
  label(place: Point, text: string, color = TEXT): void {
    const [width, height] = [Math.min(text.length, 28) * (LETTER - 0.5) + 10, 16];
    const at = this.#toPixels(place);
    const x = round(Math.max(0, Math.min(this.#extent.width - width, at.x - width / 2)));
    const clear = (y: number): boolean =>
      y >= 0 &&
      this.#labelled.every((box) => Math.abs(box.y - y) > height || box.x > x + width || x > box.x + box.width);
    const gap = Math.max(6, this.#scale / 3);
    const y = [-gap - height, gap].map((shift) => round(at.y + shift)).find(clear);
    if (y === undefined || text === '') return;
    this.#labelled.push({ x, y, width, height });
    this.#labels.push(
      `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="8" fill="#fff" fill-opacity="0.9"/>` +
        `<text x="${round(x + width / 2)}" y="${round(y + 12)}" fill="${color}">${svgText(text, 28)}</text>`,
    );
  }

  /** Adds a colour to the key. */
  explain(label: string, color: string): void {
    this.#key.push({ label, color });
  }

  #rulers(): string {
    const { width, height } = this.#grid;
    const scale = this.#scale;
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((cells) => cells * scale >= 36) ?? 5000;
    const ticks = (count: number): number[] =>
      Array.from({ length: Math.ceil(count / step) }, (_, tick) => tick * step);
    const across = ticks(width).map(
      (x) => `<text x="${this.#toPixels(this.shape.centre({ x, y: 0 })).x}" y="-6" text-anchor="middle">${x}</text>`,
    );
    const down = ticks(height).map(
      (y) =>
        `<text x="-6" y="${round(this.#toPixels(this.shape.centre({ x: 0, y })).y + 3.5)}" text-anchor="end">${y}</text>`,
    );
    return `<g font-size="10" fill="${QUIET}">${[...across, ...down].join('')}</g>`;
  }

  #gridLines(): string {
    const { width, height } = this.#grid;
    const { geometry } = this.#grid;
    if (this.#scale < LEAST_FOR_LINES) return '';
    if (geometry.hex) {
      // Two colours in turn make each hex a run of its own.
      const runs = hexRuns(geometry, (cell) => `${(geometry.pointed ? cell : Math.floor(cell / width)) & 1}`, true);
      const stroke = 'stroke="#8a93a6" stroke-opacity="0.25" vector-effect="non-scaling-stroke"';
      return `<path transform="${hexUnits(geometry)}" d="${[...runs.values()].join('')}" ${stroke}/>`;
    }
    const lines = [
      ...Array.from({ length: width - 1 }, (_, x) => `M${x + 1} 0V${height}`),
      ...Array.from({ length: height - 1 }, (_, y) => `M0 ${y + 1}H${width}`),
    ];
    return `<path d="${lines.join('')}" stroke="#8a93a6" stroke-opacity="0.18" stroke-width="${1 / this.#scale}"/>`;
  }

  #keyLines(room: number): { markup: string; height: number } {
    let [x, y] = [0, 0];
    const items = this.#key.slice(-MOST_KEYS).map(({ label, color }) => {
      const width = Math.min(label.length, 40) * LETTER + 36;
      if (x > 0 && x + width > room) [x, y] = [0, y + KEY_LINE];
      const swatch = `<rect x="${x}" y="${y}" width="13" height="13" rx="3" fill="${color}" stroke="#0002"/>`;
      const text = `<text x="${x + 19}" y="${y + 11}">${svgText(label, 40)}</text>`;
      x += width;
      return swatch + text;
    });
    return { markup: items.join(''), height: y + KEY_LINE };
  }

  toString(): string {
    const { width: across, height: down } = this.#extent;
    const { xPerU, yPerV, zeroX, zeroY } = this.#projection;
    const { hex } = this.#grid.geometry;
    const ground = `<rect width="${across}" height="${down}" fill="${INKS.floor.color}" stroke="#c9ced8"/>`;
    const crisp = this.#scale >= 1 && !(hex && this.#scale >= LEAST_FOR_HEXES);
    const room = Math.max(across, LEAST_WIDTH);
    const key = this.#keyLines(room);
    const left = PADDING + 12;
    const [width, height] = [left + room + PADDING, HEADER + down + 18 + key.height + 12].map(Math.ceil);
    const font = 'system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif';
    const title = svgText(this.#title, Math.floor(room / 10));
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${font}" role="img">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${left}" y="36" font-size="19" font-weight="600" fill="${TEXT}">${title}</text>
<text x="${left}" y="58" font-size="13" fill="${QUIET}">${svgText(this.#caption, Math.floor(room / 6.4))}</text>
<g transform="translate(${left} ${HEADER})">
${this.#rulers()}
${hex ? '' : ground}
<g transform="matrix(${xPerU} 0 0 ${yPerV} ${zeroX} ${zeroY})" fill="none" shape-rendering="${crisp ? 'crispEdges' : 'auto'}">
${[...this.#cells, this.#gridLines()].join('\n')}
</g>
<g stroke-linecap="round" stroke-linejoin="round">
${this.#shapes.join('\n')}
</g>
<g font-size="11" text-anchor="middle">
${this.#labels.join('\n')}
</g>
</g>
<g transform="translate(${left} ${HEADER + down + 18})" font-size="12" fill="${TEXT}">${key.markup}</g>
</svg>
`;
  }
}
