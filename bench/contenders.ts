// Sextant and its peer as programs to measure. Each gets its own copy of a corpus and its own home.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../src/model/assets.ts';
import { BENCH_CACHE, type Corpus, folderOf, run } from './corpus.ts';

export interface Cost {
  cpu: number;
  wall: number;
  /** The largest process's peak, in MB. */
  memory: number;
  stdout: string;
}

const PEER = '@colbymchenry/codegraph@1.6.1';
const PEER_SETTINGS = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS: '4000',
};

const GIT_SETTINGS = ['user.name=Bench', 'user.email=bench@example.invalid', 'gc.auto=0', 'core.safecrlf=false'];

function peerProgram(): string {
  const folder = join(BENCH_CACHE, 'tools', 'codegraph');
  const program = join(folder, 'node_modules', '.bin', 'codegraph');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(program)) run('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', PEER], folder);
  return program;
}

export class Contender {
  readonly root: string;
  readonly env: Record<string, string>;
  readonly command: string[];
  private readonly work: string;

  constructor(
    readonly name: 'sextant' | 'codegraph',
    corpus: Corpus,
  ) {
    const source = folderOf(corpus);
    this.work = mkdtempSync(join(BENCH_CACHE, 'run-'));
    this.root = join(this.work, corpus.name);
    cpSync(source, this.root, { recursive: true, verbatimSymlinks: true });
    mkdirSync(join(this.work, 'home'));
    // A bare environment: extra CA certificates alone add 60 ms to every start of Node.
    this.env = { PATH: process.env.PATH ?? '', HOME: join(this.work, 'home'), ...PEER_SETTINGS };
    this.command = name === 'sextant' ? [process.execPath, assetPath('sextant.js')] : [peerProgram()];
    this.git('init', '--quiet');
    this.commit();
  }

  git(...args: string[]): string {
    return run('git', [...GIT_SETTINGS.flatMap((setting) => ['-c', setting]), ...args], this.root);
  }

  commit(): void {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--message', 'Corpus');
  }

  /** Runs it under GNU time, which counts the children that it waits for. */
  measure(...args: string[]): Cost {
    const report = join(this.work, 'time.txt');
    const timed = ['--format=%U %S %e %M', `--output=${report}`, ...this.command, ...args];
    const { status, stdout, stderr, error } = spawnSync('time', timed, {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      input: '',
    });
    if (status !== 0) throw new Error(`${this.name} ${args.join(' ')} failed: ${error ? 'install GNU time' : stderr}`);
    const [user = 0, system = 0, wall = 0, kilobytes = 0] = readFileSync(report, 'utf8').split(' ').map(Number);
    return { cpu: user + system, wall, memory: kilobytes / 1024, stdout };
  }

  coldIndex(): Cost {
    rmSync(this.store, { recursive: true, force: true });
    return this.measure(this.name === 'sextant' ? 'index' : 'init', '.');
  }

  /** In MB. */
  indexSize(): number {
    const files = readdirSync(this.store, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return files.reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0) / 2 ** 20;
  }

  remove(): void {
    rmSync(this.work, { recursive: true, force: true });
  }

  get store(): string {
    return this.name === 'sextant' ? join(this.work, 'home', '.sextant') : join(this.root, '.codegraph');
  }
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** The value that this share of them do not pass. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}
