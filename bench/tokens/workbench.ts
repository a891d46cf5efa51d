// A copy of a corpus, indexed, with what its type check and tests need. Every way works in this one copy.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { packageRoot } from '../../src/model/assets.ts';
import { at, getOrAdd } from '../../src/model/collections.ts';
import { Contender } from '../contenders.ts';
import { corpusNamed } from '../corpora.ts';
import { BENCH_CACHE, run } from '../corpus.ts';
import { typescript } from '../refactoring/judges.ts';
import type { Job, Span } from './job.ts';

const PYTHON_PACKAGES = ['pytest==8.3.4', 'pyflakes', 'asgiref', 'pytz', 'sqlparse'];
const MODULES = join(packageRoot(), 'node_modules');

/** The folder of a Python that can run django's code. */
function pythonPrograms(): string {
  const environment = join(BENCH_CACHE, 'tools', 'django-tests');
  if (!existsSync(environment)) run('python3', ['-m', 'venv', environment], BENCH_CACHE);
  const install = ['install', '--quiet', '--disable-pip-version-check', ...PYTHON_PACKAGES];
  run(join(environment, 'bin', 'pip'), install, BENCH_CACHE);
  return join(environment, 'bin');
}

function withoutNumbers(line: string): string {
  return line.replace(/\d+/g, '');
}

export class Workbench {
  readonly contender: Contender;
  readonly root: string;
  private readonly excused = new Set<string>();
  private readonly checked = new Map<string, string>();

  constructor(corpus: string, jobs: readonly Job[]) {
    this.contender = new Contender('sextant', corpusNamed(corpus));
    const { root, env } = this.contender;
    this.root = root;
    env.NO_COLOR = '1';
    if (corpus === 'django') env.PATH = [pythonPrograms(), env.PATH].join(delimiter);
    if (existsSync(join(root, 'src'))) this.installTypeScript();
    for (const job of jobs)
      for (const [file, text] of Object.entries(job.kind === 'test' ? job.files : {})) this.write(file, text);
    this.write('.git/info/exclude', 'node_modules\n__pycache__\n');
    if (this.contender.git('status', '--porcelain') !== '') this.contender.commit();
    this.contender.coldIndex();
  }

  private installTypeScript(): void {
    const { root, env } = this.contender;
    typescript.prepare?.({ folder: root, scratch: root });
    mkdirSync(join(root, 'node_modules'));
    for (const name of ['.bin', 'vitest', 'fast-check'])
      symlinkSync(join(MODULES, name), join(root, 'node_modules', name));
    env.PATH = [join(MODULES, 'typescript', 'bin'), env.PATH].join(delimiter);
  }

  text(file: string): string {
    return readFileSync(join(this.root, file), 'utf8');
  }

  lines(file: string, [first, last]: Span = [1, Number.POSITIVE_INFINITY]): string[] {
    return this.text(file)
      .trimEnd()
      .split('\n')
      .slice(first - 1, last);
  }

  write(file: string, text: string): void {
    mkdirSync(dirname(join(this.root, file)), { recursive: true });
    writeFileSync(join(this.root, file), text);
  }

  /** All that a command prints, whatever its exit status. */
  output(command: readonly string[]): string {
    const options = { cwd: this.root, env: this.contender.env, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
    const { stdout, stderr, error } = spawnSync(at(command, 0), command.slice(1), options);
    if (error) throw error;
    return `${stdout}${stderr}`.trimEnd();
  }

  /** A corpus lacks its own settings and typings, and the errors that this causes must not be charged to anyone. */
  excuseErrors(files: readonly string[]): void {
    const present = files.filter((file) => existsSync(join(this.root, file)));
    for (const line of this.check(checkOf(present)).split('\n')) this.excused.add(withoutNumbers(line));
  }

  /** What a check prints that is new. The ways mostly leave the same tree, which is then checked once. */
  check(command: readonly string[]): string {
    this.contender.git('add', '--all', '--intent-to-add');
    const tree = this.contender.git('diff', '--no-ext-diff');
    const lines = getOrAdd(this.checked, `${command} ${tree}`, () => this.output(command)).split('\n');
    return lines.filter((line) => !this.excused.has(withoutNumbers(line))).join('\n');
  }

  /** Takes back every edit. */
  restore(): void {
    this.contender.git('reset', '--quiet', '--hard');
    this.contender.git('clean', '--quiet', '--force', '-d');
  }
}

/** The command that finds what an edit of these files broke. */
export function checkOf(files: readonly string[]): string[] {
  return at(files, 0).endsWith('.py') ? ['python', '-m', 'pyflakes', ...files] : ['tsc', '--noEmit'];
}
