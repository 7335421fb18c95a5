import type { Grid, MoverOptions, Point } from 'gridwits';

const STEPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y }))).filter(({ x, y }) => x !== 0 || y !== 0);

/** The rules of movement, spelt out over the grid's public API. It reads the grid afresh on every call. */
export class SlowMover {
  readonly width: number;
  readonly height: number;

  constructor(
    readonly grid: Grid,
    readonly options: MoverOptions = {},
    readonly avoid: readonly Point[] = [],
  ) {
    const { size = 1 } = options;
    this.width = typeof size === 'number' ? size : size.width;
    this.height = typeof size === 'number' ? size : size.height;
  }

  /** The cells under the body. */
  body(at: Point): Point[] {
    const cells = [];
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) cells.push({ x: at.x + x, y: at.y + y });
    return cells;
  }

  covers(at: Point, { x, y }: Point) {
    return x >= at.x && x < at.x + this.width && y >= at.y && y < at.y + this.height;
  }

  /** The cost of the dearest cell under the body: Infinity where it does not fit. */
  costAt(at: Point) {
    let dearest = 0;
    for (const { x, y } of this.body(at)) {
      if (!this.grid.contains(x, y) || this.avoid.some((cell) => cell.x === x && cell.y === y)) return Infinity;
      const { name, cost } = this.grid.terrainAt(x, y);
      dearest = Math.max(dearest, this.options.costs?.[name] ?? cost);
    }
    return dearest;
  }

  fits(at: Point) {
    return this.costAt(at) < Infinity;
  }

  /** The cost of one step: Infinity if it is not legal. */
  stepCost(from: Point, to: Point) {
    const x = to.x - from.x;
    const y = to.y - from.y;
    if (Math.max(Math.abs(x), Math.abs(y)) !== 1 || !this.fits(from) || !this.fits(to)) return Infinity;
    const diagonal = x !== 0 && y !== 0;
    if (diagonal) {
      const needed = { never: 3, 'no-corners': 2, 'one-corner': 1, always: 0 }[this.options.diagonals ?? 'never'];
      if (Number(this.fits({ x: to.x, y: from.y })) + Number(this.fits({ x: from.x, y: to.y })) < needed)
        return Infinity;
    }
    for (const cell of this.body(to)) {
      if (this.covers(from, cell)) continue;
      const { enterFrom } = this.grid.terrainAt(cell.x, cell.y);
      if (x !== 0 && !enterFrom.includes(x > 0 ? 'left' : 'right')) return Infinity;
      if (y !== 0 && !enterFrom.includes(y > 0 ? 'up' : 'down')) return Infinity;
    }
    return this.costAt(to) * (diagonal ? Math.SQRT2 : 1);
  }

  /** The cost of walking these cells in order: Infinity if any step is not legal. */
  walkCost(cells: readonly Point[]) {
    return cells.slice(1).reduce((sum, cell, index) => sum + this.stepCost(cells[index], cell), 0);
  }

  /** The cost from `start` to every cell, rows first. */
  costsFrom(start: Point) {
    return this.#dijkstra([start], (here, next) => this.stepCost(here, next));
  }

  /** The cost from every cell to the nearest goal, rows first. A goal begins at its own `cost`, or at 0. */
  costsTo(goals: readonly (Point & { cost?: number })[]) {
    return this.#dijkstra(goals, (here, next) => this.stepCost(next, here));
  }

  /** The fewest turns of any cheapest route from `start` to every cell, rows first. */
  turnsFrom(start: Point) {
    const { width } = this.grid;
    const costs = this.costsFrom(start);
    const turns = costs.map((cost) => STEPS.map(() => (cost === 0 ? 0 : Infinity)));
    const reached = [...costs.keys()].filter((cell) => costs[cell] < Infinity).sort((a, b) => costs[a] - costs[b]);
    for (const cell of reached) {
      const here = { x: cell % width, y: Math.floor(cell / width) };
      STEPS.forEach(({ x, y }, heading) => {
        const next = cell + y * width + x;
        const cost = costs[cell] + this.stepCost(here, { x: here.x + x, y: here.y + y });
        if (Math.abs(cost - costs[next]) < 1e-9)
          turns[next][heading] = Math.min(turns[cell][heading], Math.min(...turns[cell]) + 1);
      });
    }
    return turns.map((byHeading) => Math.min(...byHeading));
  }

  #dijkstra(sources: readonly (Point & { cost?: number })[], costOf: (here: Point, next: Point) => number) {
    const { width, height } = this.grid;
    const costs: number[] = new Array(width * height).fill(Infinity);
    const open = new Set<number>();
    const offer = ({ x, y }: Point, cost: number) => {
      if (!(cost < costs[y * width + x])) return;
      costs[y * width + x] = cost;
      open.add(y * width + x);
    };
    for (const source of sources) if (this.fits(source)) offer(source, source.cost ?? 0);
    while (open.size > 0) {
      const cell = [...open].reduce((best, other) => (costs[other] < costs[best] ? other : best));
      open.delete(cell);
      const here = { x: cell % width, y: Math.floor(cell / width) };
      for (const { x, y } of STEPS) {
        const next = { x: here.x + x, y: here.y + y };
        offer(next, costs[cell] + costOf(here, next));
      }
    }
    return costs;
  }
}
