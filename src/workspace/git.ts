// Runs git for reading only, in a way that lets no setting of the repository start a program.
import { execFile } from 'node:child_process';
import { findProgram } from './processes/find-program.ts';

export interface GitResult {
  /** Undefined when git is not installed or was stopped. */
  status: number | undefined;
  stdout: Buffer;
  stderr: string;
}

export interface GitOptions {
  input?: string;
  signal?: AbortSignal;
}

const TIMEOUT_MS = 120_000;
const SAFE_SETTINGS = [
  '-c',
  'core.fsmonitor=false',
  '-c',
  'core.quotePath=false',
  '-c',
  'log.showSignature=false',
  '-c',
  'protocol.allow=never',
];
/** A git hook that calls Sextant passes these down. They would point git at another tree, or change what a path means. */
const WITHHELD_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|\w+_PATHSPECS)$/;

export function runGit(
  directory: string,
  args: readonly string[],
  { input, signal }: GitOptions = {},
): Promise<GitResult> {
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD_VARIABLES.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
  const git = findProgram('git', { outside: directory });
  if (git === undefined)
    return Promise.resolve({ status: undefined, stdout: Buffer.alloc(0), stderr: 'git is not installed' });
  return new Promise((resolve) => {
    const child = execFile(
      git,
      ['-C', directory, ...SAFE_SETTINGS, ...args],
      { env, signal, encoding: 'buffer', maxBuffer: 2 ** 30, timeout: TIMEOUT_MS, windowsHide: true },
      (error, stdout, stderr) => {
        const status = error ? (typeof error.code === 'number' ? error.code : undefined) : 0;
        resolve({ status, stdout: Buffer.from(stdout), stderr: String(stderr) });
      },
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** The entries of output made with `-z`. */
export function splitAtNul(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}
