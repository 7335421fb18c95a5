import { exec, execFile } from 'node:child_process';
import { promisify } from 'node:util';

const LIMITS = { timeout: 600_000, maxBuffer: 1 << 26 };

function explain(error: Error & { stdout?: string }): never {
  throw new Error(`${error.message}${error.stdout ?? ''}`.trim());
}

/** Runs a command line, and returns what it printed. It uses a shell, since npm and npx are scripts on Windows. */
export async function shell(command: string, cwd: string): Promise<string> {
  return (await promisify(exec)(command, { cwd, ...LIMITS }).catch(explain)).stdout.trim();
}

/** Runs Node with none of this process's loaders, and returns what it printed. */
export async function node(parts: readonly string[], cwd: string): Promise<string> {
  return (await promisify(execFile)(process.execPath, parts, { cwd, ...LIMITS }).catch(explain)).stdout.trim();
}
