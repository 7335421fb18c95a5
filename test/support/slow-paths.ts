import { type Grid, lineOfSight, type MoverOptions, type Point } from 'gridwits';

const SQUARE_STEPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y }))).filter(({ x, y }) => x || y);

/** A move to another cell. Those with the same `heading` continue one straight line; a link has none. */
interface Move {
  to: Point;
  cost: number;
  heading?: string;
}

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

  /** Every cell of the map, rows first. */
  cells(): Point[] {
    const { width, height } = this.grid;
    return Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
  }

  wrapped(x: number, y: number): Point {
    const { wrap, width, height } = this.grid;
    return {
      x: wrap === 'x' || wrap === 'both' ? ((x % width) + width) % width : x,
      y: wrap === 'y' || wrap === 'both' ? ((y % height) + height) % height : y,
    };
  }

  /** The cells under the body, before any wrap. */
  #box(at: Point): Point[] {
    const cells = [];
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) cells.push({ x: at.x + x, y: at.y + y });
    return cells;
  }

  /** The cells under the body. */
  body(at: Point): Point[] {
    return this.#box(at).map(({ x, y }) => this.wrapped(x, y));
  }

  covers(at: Point, cell: Point) {
    return this.body(at).some(({ x, y }) => x === cell.x && y === cell.y);
  }

  /** Whether a body at `at` has arrived at a goal. */
  arrives(at: Point, goal: Point, { within, throughWalls }: { within?: number; throughWalls?: boolean }) {
    if (within === undefined) return at.x === goal.x && at.y === goal.y;
    return this.body(at).some(
      (cell) =>
        this.grid.contains(cell.x, cell.y) &&
        this.grid.distance(cell, goal) <= within &&
        (throughWalls || lineOfSight(this.grid, cell, goal)),
    );
  }

  #terrain(name: string) {
    const terrain = this.grid.terrains.find((one) => one.name === name);
    return { ...terrain, cost: this.options.costs?.[name] ?? terrain.cost };
  }

  /** The terrain on the edge between two neighbours, given before any wrap. */
  #edge(one: Point, other: Point) {
    const [a, b] = [this.wrapped(one.x, one.y), this.wrapped(other.x, other.y)];
    if (!this.grid.contains(a.x, a.y) || !this.grid.contains(b.x, b.y) || (a.x === b.x && a.y === b.y))
      return undefined;
    const name = this.grid.getEdge(a, b);
    return name === undefined ? undefined : this.#terrain(name);
  }

  /** The cost of the costliest cell under the body: Infinity where it does not fit. */
  costAt(at: Point) {
    const { grid } = this;
    if (this.width > grid.width || this.height > grid.height) return Infinity;
    let costliest = 0;
    for (const { x, y } of this.body(at)) {
      if (!grid.contains(x, y) || this.avoid.some((cell) => cell.x === x && cell.y === y)) return Infinity;
      const { name, cost: terrainCost } = grid.terrainAt(x, y);
      let cost = this.options.costs?.[name] ?? terrainCost;
      for (const [layer, weight] of Object.entries(this.options.layers ?? {})) {
        if (weight > 0) cost += weight * grid.costLayer(layer).get(x, y);
      }
      costliest = Math.max(costliest, cost);
    }
    for (const { x, y } of this.#box(at)) {
      if (x > at.x && this.#edge({ x: x - 1, y }, { x, y })?.cost === Infinity) return Infinity;
      if (y > at.y && this.#edge({ x, y: y - 1 }, { x, y })?.cost === Infinity) return Infinity;
    }
    return costliest;
  }

  fits(at: Point) {
    return this.costAt(at) < Infinity;
  }

  /** The steps from a cell, as changes of its coordinates, each with the way that it points on the screen. */
  #steps({ x, y }: Point) {
    const { layout } = this.grid;
    if (layout === 'square') return SQUARE_STEPS.map((step) => ({ step, way: step }));
    const rows = layout.endsWith('r');
    const shifted = (rows ? y : x) % 2 === (layout.startsWith('odd') ? 1 : 0);
    const at = (along: number, aside: number) => (rows ? { x: along, y: aside } : { x: aside, y: along });
    return [-1, 1].flatMap((along) => [
      { step: at(along, 0), way: at(along, 0) },
      ...[-1, 1].map((aside) => ({ step: at((along + (shifted ? 1 : -1)) / 2, aside), way: at(along, aside) })),
    ]);
  }

  #entered(from: Point, step: Point) {
    const before = this.#box(from);
    return this.#box({ x: from.x + step.x, y: from.y + step.y }).filter(
      (cell) => !before.some(({ x, y }) => x === cell.x && y === cell.y),
    );
  }

  #letsIn({ enterFrom }, way: Point) {
    if (way.x !== 0 && !enterFrom.includes(way.x > 0 ? 'left' : 'right')) return false;
    return way.y === 0 || enterFrom.includes(way.y > 0 ? 'up' : 'down');
  }

  /** The thin walls that a straight step takes the body's leading cells across. */
  #crossed(from: Point, step: Point) {
    return this.#entered(from, step).flatMap(
      (cell) => this.#edge({ x: cell.x - step.x, y: cell.y - step.y }, cell) ?? [],
    );
  }

  #priceOf(from: Point, step: Point, way = step): number {
    const to = { x: from.x + step.x, y: from.y + step.y };
    const cost = this.costAt(to);
    if (cost === Infinity) return cost;
    for (const cell of this.#entered(from, step)) {
      const { x, y } = this.wrapped(cell.x, cell.y);
      if (!this.#letsIn(this.grid.terrainAt(x, y), way)) return Infinity;
    }
    if (this.grid.layout !== 'square' || step.x === 0 || step.y === 0) {
      const tolls = this.#crossed(from, step).map((edge) => (this.#letsIn(edge, way) ? edge.cost : Infinity));
      return cost + Math.max(0, ...tolls);
    }
    const { diagonals = 'never', diagonalCost = Math.SQRT2 } = this.options;
    if (diagonals === 'never') return Infinity;
    const isOpen = (first: Point, second: Point) => {
      const middle = { x: from.x + first.x, y: from.y + first.y };
      if (this.#crossed(from, first).length + this.#crossed(middle, second).length > 0) return false;
      return diagonals === 'always' || this.#priceOf(from, first) + this.#priceOf(middle, second) < Infinity;
    };
    const [across, down] = [
      { x: step.x, y: 0 },
      { x: 0, y: step.y },
    ];
    const ways = Number(isOpen(across, down)) + Number(isOpen(down, across));
    return ways >= (diagonals === 'no-corners' ? 2 : 1) ? cost * diagonalCost : Infinity;
  }

  /** Every legal move from a cell. */
  moves(from: Point): Move[] {
    if (!this.fits(from)) return [];
    const moves: Move[] = this.#steps(from).map(({ step, way }) => ({
      to: this.wrapped(from.x + step.x, from.y + step.y),
      cost: this.#priceOf(from, step, way),
      heading: `${way.x},${way.y}`,
    }));
    const isHere = ({ x, y }: Point) => x === from.x && y === from.y;
    for (const link of this.grid.links) {
      const to = isHere(link.from) ? link.to : isHere(link.to) && !link.oneWay ? link.from : undefined;
      const allowed = link.terrain === undefined || this.#terrain(link.terrain).cost < Infinity;
      if (to && allowed && this.fits(to)) moves.push({ to, cost: link.cost });
    }
    return moves.filter(({ cost }) => cost < Infinity);
  }

  /** The cost of one move, by a link or not if that is given: Infinity if there is none. */
  stepCost(from: Point, to: Point, byLink?: boolean) {
    const moves = this.moves(from).filter((move) => move.to.x === to.x && move.to.y === to.y);
    return Math.min(...moves.filter(({ heading }) => (byLink ?? !heading) === !heading).map(({ cost }) => cost));
  }

  /**
   * The cost of walking these cells in order: Infinity if any move is not legal. `links` says which moves are links.
   */
  walkCost(cells: readonly Point[], links?: readonly { index: number }[]) {
    const costOf = (cell: Point, place: number) =>
      this.stepCost(
        cells[place],
        cell,
        links?.some(({ index }) => index === place),
      );
    return cells.slice(1).reduce((sum, cell, place) => sum + costOf(cell, place), 0);
  }

  #indexOf({ x, y }: Point) {
    return y * this.grid.width + x;
  }

  /** The cost from `start` to every cell, rows first. No move leaves a cell for which `ends` holds. */
  costsFrom(start: Point, ends: (cell: Point) => boolean = () => false) {
    return this.#dijkstra([start], (here) => (ends(here) ? [] : this.moves(here)));
  }

  /** The cost from every cell to the nearest goal, rows first. A goal begins at its own `cost`, or at 0. */
  costsTo(goals: readonly (Point & { cost?: number })[]) {
    const into: Move[][] = this.cells().map(() => []);
    for (const from of this.cells())
      for (const { to, cost } of this.moves(from)) into[this.#indexOf(to)].push({ to: from, cost });
    return this.#dijkstra(goals, (here) => into[this.#indexOf(here)]);
  }

  /** The fewest straight lines of any cheapest route from `start` to every cell, rows first. A link is a line. */
  linesFrom(start: Point) {
    const costs = this.costsFrom(start);
    const lines = costs.map((cost) => new Map(cost === 0 ? [['start', 0]] : []));
    const reached = this.cells().filter((_, cell) => costs[cell] < Infinity);
    for (const here of reached.sort((a, b) => costs[this.#indexOf(a)] - costs[this.#indexOf(b)])) {
      const cell = this.#indexOf(here);
      for (const { to, cost, heading } of this.moves(here)) {
        const next = this.#indexOf(to);
        if (Math.abs(costs[cell] + cost - costs[next]) > 1e-9) continue;
        const count = Math.min(lines[cell].get(heading) ?? Infinity, Math.min(...lines[cell].values()) + 1);
        lines[next].set(heading ?? 'link', Math.min(count, lines[next].get(heading ?? 'link') ?? Infinity));
      }
    }
    return lines.map((byHeading) => Math.min(...byHeading.values()));
  }

  #dijkstra(sources: readonly (Point & { cost?: number })[], movesOf: (here: Point) => Move[]) {
    const cells = this.cells();
    const costs = cells.map(() => Infinity);
    const open = new Set<number>();
    const offer = (cell: Point, cost: number) => {
      if (!(cost < costs[this.#indexOf(cell)])) return;
      costs[this.#indexOf(cell)] = cost;
      open.add(this.#indexOf(cell));
    };
    for (const source of sources) if (this.fits(source)) offer(source, source.cost ?? 0);
    while (open.size > 0) {
      const cell = [...open].reduce((best, other) => (costs[other] < costs[best] ? other : best));
      open.delete(cell);
      for (const { to, cost } of movesOf(cells[cell])) offer(to, costs[cell] + cost);
    }
    return costs;
  }
}
