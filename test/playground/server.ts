import { spawn } from 'node:child_process';
import { MAIN } from '../cli/command.js';

/** Starts the built `gridwits play`, and waits for the address that it prints. */
export function startPlay(words, options = {}) {
  const child = spawn(process.execPath, [MAIN, 'play', ...words], options);
  const output = { stdout: '', stderr: '' };
  child.stderr.on('data', (data) => (output.stderr += data));
  return new Promise((resolve, reject) => {
    child.on('close', () => reject(new Error(output.stderr)));
    child.stdout.on('data', (data) => {
      output.stdout += data;
      const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(output.stdout) ?? [];
      if (address) resolve({ address, port: Number(port), output, stop: () => child.kill() });
    });
  });
}
