import type { GridGraph } from '../../graph/grid-graph.js';
import type { Dijkstra, FastPath } from '../dijkstra.js';
import { canonicalFill } from './canonical-fill.js';
import { RowSweep, suitsSweeps } from './row-sweep.js';

/** The weighted loop makes room in the queue for this many nodes at a time. */
const BATCH = 128;

/**
 * The fast path of Dijkstra's algorithm on square grids: the wave of C. Y. Lee (IRE Transactions on Electronic
 * Computers 10(3), 1961), unrolled. It does for a plain node just what `Dijkstra.expand` does, with the same sums in
 * the same order. It can, because a plain node's steps can all be taken back, and every one of them costs what the node
 * itself does, times its length.
 *
 * A node for which `others` is not 0 is handed back. There is no fast path on hexes.
 */
export function squareWave(graph: GridGraph, others: Uint8Array = graph.flags): FastPath | undefined {
  if (graph.geometry.hex) return undefined;
  const fourWay = graph.diagonals === 'never';
  /**
   * It is judged once, when a level is first wide enough for it to matter. On a uniform graph it changes no result and
   * no count.
   */
  let isRough: boolean | undefined;
  const fill: FastPath['fill'] = ({ distances, sources, limit }, work) => {
    const { openCount } = graph;
    if (work < openCount) return 0;
    if (fourWay && graph.uniform && graph.leastCost === 1 && limit >= sources.latest + openCount) {
      canonicalFill(graph, distances, sources);
      return openCount;
    }
    // Sweeps from many sources run over each other's ground.
    if (limit < Number.MAX_VALUE || sources.nodes.length > 8 + openCount / 256) return 0;
    if ((others !== graph.flags && !graph.uniform) || !suitsSweeps(graph)) return 0;
    new RowSweep(graph, distances, sources).run(Infinity);
    return openCount;
  };
  const expand: FastPath['expand'] = (dijkstra, list, start, end) => {
    const { queue, limit } = dijkstra;
    const { usualCost, usualGround } = graph;
    const levels = usualCost * queue.scale;
    if (end - start > 64) isRough ??= !suitsSweeps(graph);
    const even =
      !(isRough && graph.uniform) &&
      !graph.layeredCosts &&
      graph.counts[usualGround] > 0.8 * graph.openCount &&
      Number.isInteger(levels) &&
      levels < queue.mask &&
      (fourWay || levels * graph.diagonalCost <= levels + 1) &&
      (queue.level + queue.mask + 1) / queue.scale < limit;
    if (!even) {
      for (let item = start; item < end; item += BATCH)
        expandWeighted(dijkstra, graph, others, list, item, Math.min(end, item + BATCH));
      return;
    }
    for (let item = start; ; item++) {
      item = expandEven(dijkstra, graph, graph.uniform ? undefined : others, list, item, end);
      if (item === end) return;
      dijkstra.expand(list[item]);
    }
  };
  return { expand, fill };
}

/**
 * Expands nodes of the usual terrain, whose straight steps all lead to one later level, and whose diagonals to that or
 * the next. It stops at any other node, and gives its place in the list. Without `others`, there is no such node.
 */
function expandEven(
  { distances, queue }: Dijkstra,
  { exits, ground, stride, usualGround, usualCost, diagonalCost }: GridGraph,
  others: Uint8Array | undefined,
  list: Int32Array,
  item: number,
  end: number,
): number {
  const { level, mask, counts, scale } = queue;
  const slant = usualCost * diagonalCost;
  const floor = level / scale;
  const nearLevel = level + usualCost * scale;
  const farFloor = (nearLevel + 1) / scale;
  const near = queue.listWithRoom(nearLevel & mask, 8 * (end - item));
  const far = queue.listWithRoom((nearLevel + 1) & mask, 4 * (end - item));
  let nearCount = counts[nearLevel & mask];
  let farCount = counts[(nearLevel + 1) & mask];
  for (; item < end; item++) {
    const node = list[item];
    const here = distances[node];
    if (here < floor) continue;
    if (others !== undefined && (ground[node] !== usualGround || others[node] !== 0)) break;
    const open = exits[node];
    nearCount = offer(distances, near, nearCount, node, open, here + usualCost, 1, stride);
    if (open < 16) continue;
    const diagonal = here + slant;
    if (diagonal < farFloor)
      nearCount = offer(distances, near, nearCount, node, open >> 4, diagonal, stride + 1, stride - 1);
    else farCount = offer(distances, far, farCount, node, open >> 4, diagonal, stride + 1, stride - 1);
  }
  counts[nearLevel & mask] = nearCount;
  counts[(nearLevel + 1) & mask] = farCount;
  return item;
}

function expandWeighted(
  dijkstra: Dijkstra,
  graph: GridGraph,
  others: Uint8Array,
  list: Int32Array,
  start: number,
  end: number,
): void {
  const { distances, queue } = dijkstra;
  const { exits, stride, costs, ground, layeredCosts } = graph;
  const { lists, counts, mask, scale, level } = queue;
  const longest = graph.diagonals === 'never' ? 1 : graph.diagonalCost;
  const floor = level / scale;
  const ceiling = Math.min(dijkstra.limit, (level + mask + 1) / scale);
  for (let slot = 0; slot <= mask; slot++) queue.listWithRoom(slot, 8 * (end - start));
  for (let item = start; item < end; item++) {
    const node = list[item];
    const here = distances[node];
    if (here < floor) continue;
    const cost = layeredCosts === undefined ? costs[ground[node]] : layeredCosts[node];
    const diagonal = here + cost * longest;
    if (others[node] !== 0 || diagonal >= ceiling) {
      dijkstra.expand(node);
      // Its links may have used up the room.
      for (let slot = 0; graph.hasLinks(node) && slot <= mask; slot++) queue.listWithRoom(slot, 8 * (end - item));
      continue;
    }
    const open = exits[node];
    let slot = Math.floor((here + cost) * scale) & mask;
    counts[slot] = offerBlindly(distances, lists[slot], counts[slot], node, open, here + cost, 1, stride);
    if (open < 16) continue;
    slot = Math.floor(diagonal * scale) & mask;
    counts[slot] = offerBlindly(
      distances,
      lists[slot],
      counts[slot],
      node,
      open >> 4,
      diagonal,
      stride + 1,
      stride - 1,
    );
  }
}

/**
 * Offers a distance to the four neighbours at `+first`, `+second`, `-first` and `-second`, as the low bits of `open`
 * allow. Those that take it join the list, whose new count is returned.
 */
function offer(
  distances: Float64Array,
  list: Int32Array,
  count: number,
  node: number,
  open: number,
  distance: number,
  first: number,
  second: number,
): number {
  if (distance < distances[node + first] && open & 1) {
    distances[node + first] = distance;
    list[count++] = node + first;
  }
  if (distance < distances[node - first] && open & 4) {
    distances[node - first] = distance;
    list[count++] = node - first;
  }
  if (distance < distances[node + second] && open & 2) {
    distances[node + second] = distance;
    list[count++] = node + second;
  }
  if (distance < distances[node - second] && open & 8) {
    distances[node - second] = distance;
    list[count++] = node - second;
  }
  return count;
}

/**
 * `offer` with no branches, for ground so uneven that the processor would often guess them wrongly. A neighbour that
 * does not take the distance is written past the end of the list, and the distance to node 0.
 */
function offerBlindly(
  distances: Float64Array,
  list: Int32Array,
  count: number,
  node: number,
  open: number,
  distance: number,
  first: number,
  second: number,
): number {
  count = offerOne(distances, list, count, (node + first) | 0, open, distance);
  count = offerOne(distances, list, count, (node - first) | 0, open >> 2, distance);
  count = offerOne(distances, list, count, (node + second) | 0, open >> 1, distance);
  count = offerOne(distances, list, count, (node - second) | 0, open >> 3, distance);
  distances[0] = Infinity;
  return count;
}

function offerOne(
  distances: Float64Array,
  list: Int32Array,
  count: number,
  node: number,
  open: number,
  distance: number,
): number {
  const takes = open & +(distance < distances[node]);
  list[count] = node;
  distances[node & -takes] = distance;
  return (count + takes) | 0;
}
