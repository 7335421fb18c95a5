import { EditLog } from '../grid/edit-log.js';
import type { Point, Rect, Size } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Link } from '../grid/links.js';
import type { Terrain } from '../grid/terrain.js';
import { type Arcs, type Graph, LINK } from './graph.js';
import { GridTables, LINKED, SHIFTED, SPECIAL, TOLLED } from './grid-tables.js';
import { LinkArcs } from './link-arcs.js';
import type { Diagonals, Mover } from './mover.js';
import { writePlainSteps } from './plain-steps.js';
import { closeAcrossEdges, closePositions, readPositions } from './positions.js';
import { SpecialSteps } from './special-steps.js';

/** What cost layers are expected to add to a node at most. A step that costs more is queued more slowly. */
const LAYER_ALLOWANCE = 8;

/** A graph as it was when it was held. `graph` is the live one until that changes, and a frozen copy from then on. */
export interface Hold {
  graph: GridGraph;
  /** Take one off when done: no copy is made for a hold that nobody has. */
  holders: number;
}

/**
 * A grid as one kind of mover sees it. Bodies, corner rules, one-way cells, thin walls, layouts, seams, links and cost
 * layers all end here: what lies above sees nodes, and arcs with costs. Call `refresh` before reading.
 */
export class GridGraph extends GridTables implements Graph {
  readonly size: Size;
  readonly diagonals: Diagonals;
  readonly diagonalCost: number;
  /** By direction: what the cost of the node entered is multiplied by. */
  readonly stepFactors = new Float64Array(8).fill(1);
  /** The blocks of nodes whose arcs may have changed. */
  readonly edits: EditLog;
  links: LinkArcs;
  /**
   * The terrain cost of the cheapest node, of the costliest, and of the most nodes. Only `mostCost` allows for layers.
   */
  leastCost = 1;
  mostCost = 1;
  usualCost = 1;
  /** The `ground` of the most nodes. */
  usualGround = 1;
  /** The number of nodes at which the body fits. */
  openCount = 0;
  readonly #specialSteps = new SpecialSteps(this);
  /** The grid's lists when they were last read. Each is replaced when it changes. */
  #terrains: readonly Terrain[] | undefined;
  #gridLinks: readonly Link[] | undefined;
  /** The indexes of cells that count as walls, and the cells that have begun or ceased to since the last refresh. */
  #avoided: ReadonlySet<number> = new Set();
  #avoidEdits: Rect[] = [];
  #hold: Hold | undefined;
  /** The grid's version when it was last read: -1 before that, and Infinity in a frozen copy. */
  #seen = -1;

  constructor(grid: Grid, mover: Mover) {
    super(grid, mover);
    this.size = mover.size;
    this.diagonals = mover.diagonals;
    this.diagonalCost = mover.diagonalCost;
    if (!grid.geometry.hex) this.stepFactors.fill(mover.diagonalCost, 4);
    this.edits = new EditLog(grid.width, grid.height);
    this.links = new LinkArcs(this, []);
  }

  get leastArc(): number {
    return Math.min(this.leastCost, this.links.leastCost);
  }

  /** Whether every node costs the same, and has plain steps and no link. */
  get uniform(): boolean {
    return this.leastCost === this.mostCost && this.specialCount + this.links.all.length === 0;
  }

  /** The cost of a step to a neighbour. It is Infinity if the step is not legal. */
  stepCost(node: number, direction: number): number {
    if (((this.exits[node] >> direction) & 1) === 0) return Infinity;
    const cost = this.costAt(this.neighbor(node, direction)) * this.stepFactors[direction];
    return this.flags[node] & TOLLED ? cost + (this.tolls.get(8 * node + direction) ?? 0) : cost;
  }

  /** The steps from a node, as bits, that are legal and cross no thin wall. */
  freeExits(node: number): number {
    let open = this.exits[node];
    for (let direction = 0; this.flags[node] & TOLLED && direction < 8; direction++) {
      if (this.tolls.has(8 * node + direction)) open &= ~(1 << direction);
    }
    return open;
  }

  /** The cost of covering a difference of map positions, neither part of it negative, on an empty map that costs 1. */
  emptyDistance(across: number, down: number): number {
    if (this.geometry.hex) return this.geometry.distance(across, down);
    return across + down - (this.diagonals === 'never' ? 0 : 2 - this.diagonalCost) * Math.min(across, down);
  }

  /** Whether a link that this mover may take ends at a node. */
  hasLinks(node: number): boolean {
    return (this.flags[node] & LINKED) !== 0;
  }

  /** The link that this mover would take from one node to another. */
  linkBetween(from: number, to: number): Link | undefined {
    return this.links.at(from).find((arc) => arc.from === from && arc.to === to)?.link;
  }

  /** Steps come in the order of their directions, and links after them. */
  successors(node: number, arcs: Arcs): number {
    const { nodes, costs, directions } = arcs;
    const flags = this.flags[node];
    let count = 0;
    for (let open = this.exits[node]; open !== 0; open &= open - 1, count++) {
      const direction = 31 - Math.clz32(open & -open);
      const next =
        flags & SPECIAL ? this.neighbor(node, direction) : node + this.offsets[(flags & SHIFTED) + direction];
      nodes[count] = next;
      costs[count] = flags & TOLLED ? this.stepCost(node, direction) : this.costAt(next) * this.stepFactors[direction];
      directions[count] = direction;
    }
    return flags & LINKED ? this.#addLinks(node, true, arcs, count) : count;
  }

  predecessors(node: number, arcs: Arcs): number {
    const { nodes, costs, directions } = arcs;
    const flags = this.flags[node];
    const here = this.costAt(node);
    let count = 0;
    // The steps of a plain node can all be taken back. A special one has to ask each of its neighbours.
    for (let open = flags & SPECIAL ? 255 : this.exits[node]; open !== 0; open &= open - 1) {
      const back = 31 - Math.clz32(open & -open);
      const before = flags & SPECIAL ? this.neighbor(node, back) : node + this.offsets[(flags & SHIFTED) + back];
      const cost = flags & SPECIAL ? this.stepCost(before, back ^ 2) : here * this.stepFactors[back];
      if (cost === Infinity) continue;
      nodes[count] = before;
      costs[count] = cost;
      directions[count++] = back ^ 2;
    }
    return flags & LINKED ? this.#addLinks(node, false, arcs, count) : count;
  }

  /** Catches up with the grid's edits. */
  refresh(): void {
    if (this.#seen < this.grid.edits.version) this.#catchUp();
  }

  /** Takes these cells for walls in place of the last ones, and catches up. Only those that differ count as edits. */
  avoid(cells: readonly Point[]): void {
    const { geometry } = this;
    const before = this.#avoided;
    const after = new Set<number>();
    for (const { x, y } of cells) after.add(y * geometry.width + x);
    const note = (cell: number): unknown => {
      const { x, y } = geometry.cellAt(cell);
      return this.#avoidEdits.push({ x, y, width: 1, height: 1 });
    };
    for (const cell of after) if (!before.has(cell)) note(cell);
    for (const cell of before) if (!after.has(cell)) note(cell);
    this.#avoided = after;
    if (this.#avoidEdits.length > 0) this.#catchUp();
    else this.refresh();
  }

  /** Keeps the graph as it now is, for work that spans edits. */
  hold(): Hold {
    this.#hold ??= { graph: this, holders: 0 };
    this.#hold.holders++;
    return this.#hold;
  }

  #addLinks(node: number, leaving: boolean, arcs: Arcs, count: number): number {
    for (const { from, to, cost } of this.links.at(node)) {
      if ((from === node) !== leaving || !this.fits(from) || !this.fits(to)) continue;
      arcs.nodes[count] = leaving ? to : from;
      arcs.costs[count] = cost;
      arcs.directions[count++] = LINK;
    }
    return count;
  }

  #frozenCopy(): GridGraph {
    const copy = new GridGraph(this.grid, this.mover);
    for (const table of ['ground', 'exits', 'flags', 'costs', 'counts', 'layeredCosts'] as const) {
      copy[table]?.set(this[table] ?? []);
    }
    const { links, leastCost, mostCost, usualCost, usualGround, openCount, specialCount } = this;
    Object.assign(copy, {
      links,
      leastCost,
      mostCost,
      usualCost,
      usualGround,
      openCount,
      specialCount,
      tolls: new Map(this.tolls),
    });
    copy.#seen = Infinity;
    return copy;
  }

  #catchUp(): void {
    const { grid, size } = this;
    const isNew = this.#seen < 0;
    // An edit on its own costs as much as a few hundred cells do when the whole map is read.
    const readsAll = this.#avoidEdits.length > 64 + (this.nodeCount >> 8);
    const cells = grid.edits.since(readsAll ? -1 : this.#seen, this.mover.layers);
    if (!isNew && !readsAll) for (const cell of this.#avoidEdits) cells.push(cell);
    this.#seen = grid.edits.version;
    this.#avoidEdits.length = 0;
    if (cells.length === 0) return;
    if (this.#hold?.holders) this.#hold.graph = this.#frozenCopy();
    this.#hold = undefined;
    if (this.#terrains !== grid.terrains) this.#readTerrains();
    if (this.#gridLinks !== grid.links) this.#readLinks();

    const positions: Rect[] = [];
    const touched: Rect[] = [];
    for (const block of cells) {
      if (block.width * block.height === 0) continue;
      for (const part of this.around(block, size.width - 1, size.height - 1, 0, 0)) positions.push(part);
      for (const part of this.around(block, size.width, size.height, 1, 1)) touched.push(part);
    }
    for (const block of positions) readPositions(this, block, isNew);
    if (size.width * size.height > 1 && grid.hasEdges) for (const block of positions) closeAcrossEdges(this, block);
    if (this.#avoided.size > 0) for (const block of positions) this.#closeAvoided(block);
    for (const block of touched) writePlainSteps(this, block);
    this.#specialSteps.write(touched);
    for (const block of touched) this.edits.add(block);
    if (this.links.all.length > 0) this.#noteFarEnds(positions);
    this.#readCosts();
  }

  #readTerrains(): void {
    this.#terrains = this.grid.terrains;
    this.#terrains.forEach(({ cost }, code) => {
      this.costs[code + 1] = this.mover.costs[code] ?? cost;
    });
    this.#specialSteps.readTerrains();
    this.#gridLinks = undefined;
  }

  #readLinks(): void {
    for (const node of this.links.byNode.keys()) this.flags[node] &= ~LINKED;
    this.#gridLinks = this.grid.links;
    this.links = new LinkArcs(this, this.#gridLinks);
    for (const node of this.links.byNode.keys()) this.flags[node] |= LINKED;
  }

  #closeAvoided(block: Rect): void {
    const { geometry, size } = this;
    const close = (x: number, y: number): void =>
      closePositions(this, this.around({ x, y, width: 1, height: 1 }, size.width - 1, size.height - 1, 0, 0));
    if (block.width * block.height > this.#avoided.size) {
      for (const cell of this.#avoided) close(cell % geometry.width, (cell / geometry.width) | 0);
      return;
    }
    this.forEachIn(this.around(block, 0, 0, size.width - 1, size.height - 1), (_, x, y) => {
      if (this.#avoided.has(y * geometry.width + x)) close(x, y);
    });
  }

  /** Whether a body fits at one end of a link decides whether the other end has that arc. */
  #noteFarEnds(positions: readonly Rect[]): void {
    this.forEachIn(positions, (node) => {
      if (!this.hasLinks(node)) return;
      for (const { from, to } of this.links.at(node)) {
        this.edits.add({ ...this.pointOf(from + to - node), width: 1, height: 1 });
      }
    });
  }

  #readCosts(): void {
    const { costs, counts } = this;
    let usual = 1;
    this.leastCost = Infinity;
    this.mostCost = this.openCount = 0;
    for (let ground = 1; ground <= this.grid.terrains.length; ground++) {
      if (counts[ground] === 0) continue;
      this.leastCost = Math.min(this.leastCost, costs[ground]);
      this.mostCost = Math.max(this.mostCost, costs[ground]);
      this.openCount += counts[ground];
      if (counts[ground] > counts[usual]) usual = ground;
    }
    if (this.layeredCosts) this.mostCost += LAYER_ALLOWANCE;
    this.usualGround = usual;
    this.usualCost = costs[usual];
  }
}
