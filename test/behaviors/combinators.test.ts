import { chase, defineBehavior, firstOf, goTo, idle, patrol, switchBetween, wander, withMistakes } from 'gridwits';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { field, reaches, stage, stepsOf } from './stage.js';

const say = defineBehavior({ name: 'say', decide: ({ options }) => options });
const never = defineBehavior({ name: 'never', decide: () => undefined });

describe('firstOf', () => {
  test('does the first that applies, and stands if none does', () => {
    const world = field(3);
    const one = world.spawn({ behavior: firstOf(firstOf(never()), say({ doing: 'b' }), say({ doing: 'c' })) });
    const other = world.spawn({ behavior: firstOf(never()) });
    world.step();
    expect([one.doing, other.doing]).toEqual(['b', 'idle']);
  });

  test('takes a patrol up where it left off', () => {
    const { world, at } = stage('a.p.....b');
    const behavior = firstOf(chase({ team: 'prey' }), patrol({ points: [at.a, at.b] }));
    const bot = world.spawn({ at: at.a, behavior });
    reaches(world, bot, { x: 6, y: 0 });
    const target = world.spawn({ at: at.p, team: 'prey', solid: false });
    expect(reaches(world, bot, at.p)).toBe(true);
    world.remove(target);
    expect(stepsOf(world, bot, 1)[0].way).toBe('right');
  });
});

describe('switchBetween', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((doing) => say({ doing }));
  const story = (behavior, ticks, read = (bot) => bot.doing) => {
    const world = field(3, { tickRate: 1 });
    const bot = world.spawn({ behavior });
    let text = '';
    world.on('tick', () => (text += read(bot)));
    runChecked(world, ticks);
    return text;
  };

  test('gives turns in order, each of its own length', () => {
    expect(story(switchBetween([a, { behavior: b, seconds: 1 }, c], { seconds: 2 }), 10)).toBe('aabccaabcc');
  });

  test('draws the length of a turn from the span', () => {
    const turns = story(switchBetween([a, b], { seconds: [2, 4] }), 200).match(/a+|b+/g);
    expect(new Set(turns.slice(0, -1).map(({ length }) => length))).toEqual(new Set([2, 3, 4]));
  });

  test('draws by weight', () => {
    const shifts = [a, { behavior: b, weight: 3 }, { behavior: c, weight: 0 }];
    const text = story(switchBetween(shifts, { seconds: 1, random: true }), 2000);
    expect(text.replaceAll('a', '').length / 2000).toBeCloseTo(0.75, 1);
    expect(text).not.toContain('c');
  });

  test('changes the role with the turn', () => {
    const shifts = ['x', 'y'].map((role) => ({ behavior: idle(), role }));
    expect(story(switchBetween(shifts, { seconds: 2 }), 6, (bot) => bot.role)).toBe('xxyyxx');
  });

  test('lets the next stand in for one that does not apply', () => {
    expect(story(switchBetween([a, never(), c], { seconds: 1 }), 6)).toBe('accacc');
  });
});

describe('withMistakes', () => {
  test('at 0 changes nothing', () => {
    const walk = (behavior) => {
      const world = field(9);
      return stepsOf(world, world.spawn({ speed: 60, behavior }), 100);
    };
    expect(walk(withMistakes(wander({ style: 'open' }), 0))).toEqual(walk(wander({ style: 'open' })));
  });

  test.each(['goTo', 'chase'])('slows %s more at each turn of the dial', (name) => {
    const to = { x: 17, y: 17 };
    const times = [0, 0.2, 0.4, 0.6, 0.8, 1].map((dial) => {
      let ticks = 0;
      for (let seed = 1; seed <= 20; seed++) {
        const world = field(20, { seed });
        world.spawn({ at: to, team: 'prey', solid: false });
        const behavior = withMistakes(name === 'goTo' ? goTo(to) : chase({ team: 'prey' }), dial);
        reaches(world, world.spawn({ at: { x: 2, y: 2 }, speed: 60, behavior }), to, 5);
        ticks += world.tick;
      }
      return ticks / 20;
    });
    expect(times[0]).toBe(30);
    for (let index = 1; index < times.length; index++) expect(times[index]).toBeGreaterThan(times[index - 1]);
    expect(times[5]).toBeGreaterThan(200);
  });

  test.each([0.25, 0.5, 1])('at %f loses about that share of the moves', (dial) => {
    const world = field(200);
    const bot = world.spawn({ at: { x: 100, y: 100 }, speed: 60, behavior: withMistakes(wander(), dial) });
    expect(stepsOf(world, bot, 3000).filter(({ doing }) => doing === 'blundering').length / 3000).toBeCloseTo(dial, 1);
  });

  test('leaves a bot that has arrived, or stands, where it is', () => {
    const world = field(9);
    const to = { x: 4, y: 4 };
    const goers = Array.from({ length: 20 }, () =>
      world.spawn({ solid: false, behavior: withMistakes(goTo(to), 0.6) }),
    );
    const stander = world.spawn({ solid: false, behavior: withMistakes(idle(), 1) });
    runChecked(world, 30);
    expect(goers.map(({ cell }) => cell)).toEqual(Array(20).fill(to));
    expect(stander.moves).toBe(0);
  });

  test('does not apply where its behaviour does not', () => {
    const world = field(3);
    const bot = world.spawn({ behavior: firstOf(withMistakes(never(), 1), say({ doing: 'next' })) });
    world.step();
    expect(bot.doing).toBe('next');
  });
});
