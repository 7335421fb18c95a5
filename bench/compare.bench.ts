import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { duration } from './report.js';
import type { Suite } from './suite.js';

const COMMAND = fileURLToPath(new URL('cli/main.js', import.meta.resolve('gridwits')));
const WORDS = ['compare', 'hunt', 'chase', '--seeds', '200', '--json'];

/** Times the whole command, start-up included. */
function timeCommand(threads: number): { ms: number; output: string; ok: boolean } {
  const start = performance.now();
  const { stdout, status } = spawnSync(process.execPath, [COMMAND, ...WORDS, '--threads', `${threads}`], {
    encoding: 'utf8',
  });
  return { ms: performance.now() - start, output: stdout, ok: status === 0 };
}

const suite: Suite = async ({ report, quick }) => {
  report.heading(`gridwits ${WORDS.join(' ')}`);
  if (availableParallelism() < 2) {
    report.detail('skipped: there is only one core');
    return;
  }
  const best = [Infinity, Infinity];
  for (let round = 0; round < (quick ? 1 : 3); round++) {
    const [one, two] = [timeCommand(1), timeCommand(2)];
    report.check(one.ok && two.ok && one.output === two.output, 'one thread and two give the same results');
    best[0] = Math.min(best[0], one.ms);
    best[1] = Math.min(best[1], two.ms);
  }
  report.detail('one thread', duration(best[0]));
  report.detail('two threads', duration(best[1]));
  report.figure('compare on 200 seeds, two threads against one', best[0] / best[1], { atLeast: 1.6 });
};

export default suite;
