import { Arcs } from '../../../graph/graph.js';
import type { GridGraph } from '../../../graph/grid-graph.js';
import type { Move, TrafficParts } from './parts.js';
import { ENTITLED, LEAVING, PASSING, type Priorities } from './priorities.js';
import type { Ways } from './ways.js';

/** The most nodes of a corridor that are looked at. */
const LONGEST = 256;
/** A corridor with fewer nodes is a door, where priorities are enough. */
const SHORTEST = 3;
/** The seconds for which one side may keep a corridor while the other waits, or twice the walk through it. */
const TURN_SECONDS = 3;
/** The seconds for which a dead end counts as a dock, after a bot has had to wait for one that was coming out. */
const DOCK_SECONDS = 15;

/** A run of nodes that have no side turning. */
interface Corridor {
  readonly nodes: number[];
  /** The direction in which each is entered. */
  readonly directions: number[];
  /** The junction that it leads to, or 0 for a dead end. */
  end: number;
}

/** Whether at most two steps leave a node. */
export function isNarrow({ exits }: GridGraph, node: number): boolean {
  const others = exits[node] & (exits[node] - 1);
  return (others & (others - 1)) === 0;
}

/**
 * The two rules for places where bots cannot pass, and where pushing alone would go to and fro.
 *
 * 1. Nobody enters while a bot inside is coming out, or once the other end has waited for its turn.
 * 2. A bot that would be pushed into a dead end, or past its goal, leaves instead. It has right of way as far as the
 *    next junction, and steps aside there. This is the swap rule of K. Okumura, "Improving LaCAM for Scalable
 *    Eventually Optimal Multi-Agent Pathfinding" (IJCAI 2023), turned round so that it works with any number of bots
 *    behind the pusher.
 */
export class Corridors {
  /** For a bot that is leaving: the node that it must not go back to, and the slot of the bot that it leaves for. */
  readonly behind = new Int32Array(0);
  readonly leavesFor = new Int32Array(0);
  readonly #parts: TrafficParts;
  readonly #ways: Ways;
  readonly #priorities: Priorities;
  readonly #arcs = new Arcs();
  /** By the first node of a corridor: the ticks at which a bot was first and last kept from entering there. */
  readonly #state: { waiting: Record<number, [first: number, last: number]> };

  constructor(parts: TrafficParts, ways: Ways, priorities: Priorities) {
    parts.bodies.columns.numbers(this, 'corridor');
    this.#state = parts.bodies.columns.record('corridors', { waiting: {} });
    this.#parts = parts;
    this.#ways = ways;
    this.#priorities = priorities;
  }

  /** Whether a bot has to wait before it takes a move into a corridor. */
  isClosed(move: Move, time: number): boolean {
    const corridor = this.#entered(move) ?? this.#approached(move);
    return corridor !== undefined && this.#mustWait(move.slot, corridor, time);
  }

  #mustWait(slot: number, corridor: Corridor, time: number): boolean {
    const { bodies, steps } = this.#parts;
    const { nodes, directions, end } = corridor;
    const [node] = nodes;
    const { rightOfWay } = this.#priorities;
    const { tick, tickRate } = bodies.clock;
    const { waiting } = this.#state;
    let [closed, isEmpty, hasRival] = [false, true, false];
    for (let place = 0; place < nodes.length && !closed; place++) {
      const other = steps.blockerOfLink(slot, nodes[place], time);
      isEmpty &&= other === 0;
      hasRival ||= bodies.node[other] === nodes[place] && this.#ways.sharesGoal(slot, other);
      closed = other !== 0 && this.#ways.isHeading(other, directions[place] ^ 2, time) && !this.#ways.isSettled(other);
      if (closed) rightOfWay[other] ||= PASSING;
    }
    if (end === 0) {
      // A dead end that a bot has lately come out of is a dock, where a second one would only have to back out.
      if (closed) waiting[node] = [tick, tick];
      else if (waiting[node] && tick - waiting[node][1] > DOCK_SECONDS * tickRate) delete waiting[node];
      return closed || (hasRival && waiting[node] !== undefined);
    }
    const farEnd = nodes[nodes.length - 1];
    const first = waiting[node]?.[0] ?? tick;
    if (!closed && waiting[farEnd]) {
      const turn = Math.max(TURN_SECONDS * tickRate, 2 * nodes.length * steps.pace(slot, node));
      const [since, last] = waiting[farEnd];
      // Those at the far end may have gone elsewhere.
      if (isEmpty && tick - last > turn) delete waiting[farEnd];
      else closed = since < first && tick - since > turn;
    }
    if (closed) waiting[node] = [first, tick];
    return closed;
  }

  /** Keeps a bot's right of way up to date. Call it just before the bot begins a move. */
  noteMove(move: Move, isPushed: boolean): void {
    const { slot, node } = move;
    const { rightOfWay } = this.#priorities;
    const { graph } = this.#parts.bodies.mover[slot];
    const from = this.#parts.bodies.node[slot];
    if (isPushed) {
      if (rightOfWay[slot] !== ENTITLED) rightOfWay[slot] = 0;
    } else if (rightOfWay[slot] === LEAVING) {
      const other = this.leavesFor[slot];
      const isInside = this.#follow(graph, this.behind[slot], from, move.direction, slot).nodes.length > 0;
      this.behind[slot] = from;
      if (isInside) return;
      rightOfWay[slot] = 0;
      // The junction is kept for the other, which may be slower.
      if (rightOfWay[other] === ENTITLED && this.#parts.bodies.solid[other]) this.#priorities.stake(other, from, other);
    } else if (!isNarrow(graph, node)) {
      // One that is passing keeps its right of way for a step beyond the mouth, or it would be pushed straight back in.
      if (rightOfWay[slot] === PASSING ? !isNarrow(graph, from) : isNarrow(graph, from)) rightOfWay[slot] = 0;
    } else {
      const corridor = this.#entered(move);
      if (corridor) rightOfWay[slot] ||= PASSING;
      if (corridor?.end) delete this.#state.waiting[node];
    }
  }

  /**
   * For a bot whose move is barred by another that stands there. Gives `'wait'` if that one is to leave,
   * `'hopeless'` if they are in a corridor with no way out, and undefined if pushing will do.
   */
  meet(
    { slot, node, direction }: Move,
    other: number,
    time: number,
    isConfused: boolean,
  ): 'wait' | 'hopeless' | undefined {
    const { bodies, routes, status, steps } = this.#parts;
    const { graph, size } = bodies.mover[slot];
    const { rightOfWay } = this.#priorities;
    const theirs = bodies.mover[other].size;
    if (!isNarrow(graph, node) && bodies.node[other] !== node) return undefined;
    if (rightOfWay[other] === LEAVING) return undefined;
    if (size.width !== theirs.width || size.height !== theirs.height) return undefined;
    const user = isConfused ? 0 : slot;
    const { nodes, end } = this.#follow(graph, bodies.node[slot], node, direction, user);
    // A large bot is stopped by another that is several nodes further on.
    const theirPlace = nodes.indexOf(bodies.node[other]);
    if (theirPlace < 0) return undefined;
    const stop = nodes.findIndex((place) => routes.goal[slot]?.contains(place));
    if (stop < 0 && end !== 0) return undefined;
    const goal = routes.goal[other];
    goal?.refresh();
    const beyond = stop < 0 ? [] : nodes.slice(stop + 1);
    const canStayAhead = goal
      ? !this.#ways.isHeading(other, direction ^ 2, time) &&
        (beyond.some((place) => goal.contains(place)) || !nodes.some((place) => goal.contains(place)))
      : end !== 0 || nodes.filter((place) => steps.blockerOfLink(slot, place, time) !== 0).length <= beyond.length;
    if (canStayAhead || (isConfused && end !== 0)) return undefined;
    if (this.#follow(graph, node, bodies.node[slot], direction ^ 2, user).end === 0) {
      const isShut = (from: number, to: number): boolean => this.#follow(graph, from, to, direction).end === 0;
      return isShut(bodies.node[slot], node) && isShut(node, bodies.node[slot]) ? 'hopeless' : undefined;
    }
    // A bot has the time of one wait to think better of it, before one that has no goal is sent out for it.
    if (!goal && status.blocker[slot] !== bodies.id[other]) return 'wait';
    rightOfWay[other] = LEAVING;
    rightOfWay[slot] = ENTITLED;
    this.leavesFor[other] = slot;
    this.behind[other] = nodes[theirPlace + 1] ?? end;
    bodies.schedule.wake(other, time);
    return 'wait';
  }

  /** The corridor or dead end that a move enters from a junction, if it does. */
  #entered({ slot, node, direction }: Move): Corridor | undefined {
    const { graph } = this.#parts.bodies.mover[slot];
    const from = this.#parts.bodies.node[slot];
    if (!isNarrow(graph, node) || (isNarrow(graph, from) && !graph.hasLinks(from))) return undefined;
    const corridor = this.#follow(graph, from, node, direction);
    return corridor.nodes.length >= (corridor.end === 0 ? 1 : SHORTEST) ? corridor : undefined;
  }

  /**
   * The corridor that a bot in traffic would enter just after a move. It waits short of that, so as not to block the
   * mouth.
   */
  #approached({ slot, node }: Move): Corridor | undefined {
    const { bodies, status } = this.#parts;
    const { graph } = bodies.mover[slot];
    // One that is coming out of another corridor must not stop in it.
    const mayWait = status.inTrafficUntil[slot] > bodies.clock.tick && this.#priorities.rightOfWay[slot] === 0;
    if (!mayWait || isNarrow(graph, node)) return undefined;
    for (let open = graph.exits[node]; open !== 0; open &= open - 1) {
      const direction = 31 - Math.clz32(open & -open);
      const next = graph.neighbor(node, direction);
      if (!isNarrow(graph, next) || next === bodies.node[slot]) continue;
      const corridor = this.#follow(graph, node, next, direction);
      if (corridor.nodes.length >= SHORTEST && this.#ways.change(slot, next) < this.#ways.change(slot, node))
        return corridor;
    }
    return undefined;
  }

  /** Walks along a corridor. Given a bot that is to use it, a niche that another has settled in is no side turning. */
  #follow(graph: GridGraph, from: number, first: number, direction: number, user = 0): Corridor {
    const arcs = this.#arcs;
    const corridor: Corridor = { nodes: [], directions: [], end: first };
    for (let [before, heading] = [from, direction]; corridor.end !== 0 && corridor.nodes.length < LONGEST; ) {
      const node = corridor.end;
      let onward = -1;
      for (let arc = graph.successors(node, arcs); arc-- > 0; ) {
        if (arcs.nodes[arc] === before || (user !== 0 && this.#isFullNiche(user, arcs.nodes[arc], node))) continue;
        if (onward >= 0) return corridor;
        onward = arc;
      }
      corridor.nodes.push(node);
      corridor.directions.push(heading);
      corridor.end = onward < 0 ? 0 : arcs.nodes[onward];
      [before, heading] = [node, arcs.directions[onward]];
    }
    return corridor;
  }

  #isFullNiche(slot: number, node: number, from: number): boolean {
    const { bodies, steps } = this.#parts;
    const { graph } = bodies.mover[slot];
    const exits = graph.exits[node];
    // The end of a plain corridor is no niche.
    if ((exits & (exits - 1)) !== 0 || graph.hasLinks(node) || isNarrow(graph, from)) return false;
    const other = steps.blockerOfLink(slot, node, bodies.clock.tick);
    return other !== 0 && this.#ways.isSettled(other) && !this.#parts.routes.goal[slot]?.contains(node);
  }
}
