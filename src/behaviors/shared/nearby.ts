// Finding the members of a team that are near a body, at a cost that does not grow with those that are far off.

import type { Body } from '../../bodies/contract/body.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Point } from '../../grid/geometry.js';
import { blockOf, isSameCell, rangeBetween } from '../../toolkit/index.js';

/** A team up to this size is quicker to go through than to look up by place. */
const FEW = 8;

/** At least those other members of a team that are on the map and within a range of a body, oldest first. */
export function membersAround(world: WorldView, body: Body, team: string, range: number): Body[] {
  let members = world.team(team);
  if (members.length > FEW && range < Infinity) {
    // A body may be up to a step from the cell that it last reached.
    const reach = Math.max(0, range) + 1;
    const { x, y, width, height } = blockOf(body);
    members = world.inside({ x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach }, team);
  }
  return members.filter((other) => other !== body && other.onMap);
}

/** Of some bodies, the one that is nearest to another in a straight line: the first, on a tie. */
export function nearestOf({ grid }: WorldView, body: Body, others: readonly Body[]): { body?: Body; range: number } {
  const own = blockOf(body);
  const nearest: { body?: Body; range: number } = { body: undefined, range: Infinity };
  for (const other of others) {
    const range = rangeBetween(grid, own, blockOf(other));
    if (range < nearest.range) [nearest.body, nearest.range] = [other, range];
  }
  return nearest;
}

/** The place in a list of the cell that is nearest to a bot on foot, or -1 if it can reach none. */
export function nearestOnFoot({ finder, cell }: Bot, cells: readonly Point[]): number {
  if (cells.length < 2) return cells.length - 1;
  const goals = cells.map((goal) => finder.nearestOpen(goal) ?? goal);
  const path = finder.findPath(cell, goals);
  return path.status === 'found' ? goals.findIndex((goal) => isSameCell(goal, path.waypoints.at(-1) as Point)) : -1;
}

/** The other member of a team that is nearest to a body in a straight line: the oldest, on a tie. */
export function nearestMember(world: WorldView, body: Body, team: string): Body | undefined {
  const { width, height } = world.grid;
  const { length } = world.team(team);
  // The first look is as wide as the gaps between members would be if they were spread evenly, or less.
  for (let range = length > FEW ? Math.min(8, Math.sqrt((width * height) / length)) : Infinity; ; range *= 2) {
    const nearest = nearestOf(world, body, membersAround(world, body, team, range));
    if (nearest.range <= range || range > width + height) return nearest.body;
  }
}

/**
 * Up to `count` other members of a team that are within a range of a body, nearest first. A way through one link
 * counts, so that those on the other side of some stairs are among them.
 */
export function nearestMembers(world: WorldView, body: Body, team: string, range: number, count: number): Body[] {
  const { grid } = world;
  const around = (cell: Point, most: number): Body[] => {
    for (let radius = world.team(team).length > 4 * count ? 4 : most; ; radius *= 2) {
      const found = world.near(cell, Math.min(radius, most), team).filter((other) => other !== body && other.onMap);
      if (found.length >= count || radius >= most) return found.slice(0, count);
    }
  };
  const { cell } = body;
  const direct = around(cell, range);
  if (grid.links.length === 0) return direct;
  const ranges = new Map(direct.map((other) => [other, grid.distance(cell, other.cell)]));
  for (const { from, to, cost, oneWay } of grid.links) {
    for (const [entrance, exit] of oneWay
      ? [[from, to]]
      : [
          [from, to],
          [to, from],
        ]) {
      const past = grid.distance(cell, exit) + cost;
      for (const other of past < range ? around(entrance, range - past) : []) {
        ranges.set(other, Math.min(ranges.get(other) ?? Infinity, past + grid.distance(entrance, other.cell)));
      }
    }
  }
  return [...ranges]
    .sort((one, other) => one[1] - other[1])
    .slice(0, count)
    .map(([other]) => other);
}
