import { type Behavior, type Grid, Pathfinder, type Point, Random, World } from 'gridwits';

/** Who moves in each turn of a round, which gives the prey 6 steps to the hunter's 9. */
const ROUND = ['prey', 'hunter', 'hunter', 'prey', 'hunter'] as const;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * The chase turn by turn, solved exactly. In a turn the prey steps or stays, or the hunter takes a step along a
 * shortest way to it, the one that is worst for the prey. Survival is the hunter's steps until both are on one cell.
 */
export class TurnChase {
  readonly #grid: Grid;
  readonly #cells: Point[];
  readonly #neighbours: number[][];
  readonly #distances: Uint16Array[];
  /** The best survival by prey, hunter and turn. */
  readonly #values: Uint16Array;

  /** Solves the part of a map of floor and wall that is connected to `from`. */
  constructor(grid: Grid, from: Point) {
    const finder = new Pathfinder(grid);
    const cells = finder.cellsWithin(from, Infinity).map(({ x, y }) => ({ x, y }));
    this.#grid = grid;
    this.#cells = cells;
    this.#neighbours = cells.map(({ x, y }) =>
      SIDES.map(([across, down]) => this.#indexOf({ x: x + across, y: y + down })).filter((index) => index >= 0),
    );
    this.#distances = cells.map((goal) => {
      const field = finder.field(goal);
      return Uint16Array.from(cells, ({ x, y }) => field.distanceAt(x, y));
    });
    this.#values = new Uint16Array(cells.length * cells.length * ROUND.length);
    this.#solve();
  }

  /** The survival of a behaviour from seeded starts 10 or more steps apart, and the best there is from those starts. */
  play(behavior: Behavior, games: number): { survived: number; best: number }[] {
    const random = new Random(1);
    const results: { survived: number; best: number }[] = [];
    while (results.length < games) {
      const [prey, hunter] = [0, 1].map(() => random.integer(0, this.#cells.length - 1));
      if (this.#distances[prey][hunter] < 10) continue;
      results.push({ survived: this.#game(behavior, prey, hunter), best: this.#values[this.#state(prey, hunter, 0)] });
    }
    return results;
  }

  #indexOf({ x, y }: Point): number {
    return this.#cells.findIndex((cell) => cell.x === x && cell.y === y);
  }

  #state(prey: number, hunter: number, turn: number): number {
    return (prey * this.#cells.length + hunter) * ROUND.length + (turn % ROUND.length);
  }

  /** Backward induction. A round always ends with the two nearer than it began, so no state leads back to itself. */
  #solve(): void {
    const values = this.#values;
    const solve = (prey: number, hunter: number, turn: number): number => {
      const state = this.#state(prey, hunter, turn);
      if (prey === hunter || values[state] > 0) return values[state];
      values[state] =
        ROUND[turn % ROUND.length] === 'prey'
          ? Math.max(...[prey, ...this.#neighbours[prey]].map((to) => solve(to, hunter, turn + 1)))
          : 1 + Math.min(...this.#closer(prey, hunter).map((to) => solve(prey, to, turn + 1)));
      return values[state];
    };
    for (const prey of this.#cells.keys()) {
      for (const hunter of this.#cells.keys()) for (const turn of ROUND.keys()) solve(prey, hunter, turn);
    }
  }

  #closer(prey: number, hunter: number): number[] {
    const distances = this.#distances[prey];
    return this.#neighbours[hunter].filter((to) => distances[to] < distances[hunter]);
  }

  /** The behaviour moves in a real world, in which a tick is one step of the prey's. */
  #game(behavior: Behavior, preyStart: number, hunterStart: number): number {
    const cells = this.#cells;
    const world = new World(this.#grid, { tickRate: 6, seed: preyStart });
    const hunterBot = world.spawn({ team: 'hunters', at: cells[hunterStart], speed: 9, solid: false });
    const preyBot = world.spawn({ team: 'targets', at: cells[preyStart], speed: 6, solid: false, behavior });
    let steps = 0;
    for (let [prey, hunter, turn] = [preyStart, hunterStart, 0]; prey !== hunter; turn++) {
      if (ROUND[turn % ROUND.length] === 'prey') {
        hunterBot.teleport(cells[hunter]);
        world.step();
        prey = this.#indexOf(preyBot.next);
      } else {
        const value = (to: number): number => this.#values[this.#state(prey, to, turn + 1)];
        hunter = this.#closer(prey, hunter).reduce((one, other) => (value(other) < value(one) ? other : one));
        steps++;
      }
    }
    return steps;
  }
}
