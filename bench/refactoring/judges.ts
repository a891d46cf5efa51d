// Each language's own tools, which owe nothing to Sextant.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packageRoot } from '../../src/model/assets.ts';
import { at } from '../../src/model/collections.ts';
import { BENCH_CACHE, run } from '../corpus.ts';

export interface Fault {
  /** Worded so that a sound edit leaves it the same. */
  key: string;
  line: string;
}

/** A copy of a project, and a folder outside it for build output. */
export interface Site {
  folder: string;
  scratch: string;
}

export interface Judge {
  /** Matches the path of a file that marks a project as one for this judge. */
  marker: RegExp;
  prepare?(site: Site): void;
  faults(site: Site): Fault[];
  /** The files that fail when each is the first to load, by path. A type checker misses import cycles. */
  loadFaults?(site: Site, paths: readonly string[]): Fault[];
}

function faultsOf(command: string[], cwd: string, pattern: RegExp, env: NodeJS.ProcessEnv = {}): Fault[] {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, env: { ...process.env, ...env } } as const;
  const { stdout, stderr, status, error } = spawnSync(at(command, 0), command.slice(1), options);
  if (error) throw error;
  const found = `${stdout}\n${stderr}`.split('\n').flatMap((line) => {
    const key = pattern.exec(line)?.[0];
    return key === undefined ? [] : [{ key, line }];
  });
  return found.length > 0 || status === 0 ? found : [{ key: `exit status ${status}`, line: stderr.slice(0, 300) }];
}

export function filesIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => pattern.test(path));
}

const TSC = [process.execPath, join(packageRoot(), 'node_modules/typescript/bin/tsc'), '--pretty', 'false'];
const LOADER = fileURLToPath(new URL('load-modules.ts', import.meta.url));

export const typescript: Judge = {
  marker: /^tsconfig\.json$/,
  prepare({ folder }): void {
    // A package's sources may import it by its own name.
    const paths = { [`${basename(folder)}/*`]: ['./src/*'] };
    const compilerOptions = {
      strict: true,
      target: 'esnext',
      module: 'preserve',
      types: [],
      skipLibCheck: true,
      paths,
    };
    const config = join(folder, 'tsconfig.json');
    if (!existsSync(config)) writeFileSync(config, JSON.stringify({ compilerOptions, include: ['src'] }));
  },
  faults: ({ folder }) => faultsOf([...TSC, '--noEmit', '--singleThreaded'], folder, /error TS\d+/),
  loadFaults({ folder, scratch }, paths): Fault[] {
    const built = join(scratch, 'built');
    rmSync(built, { recursive: true, force: true });
    const emit = [
      '--noCheck',
      '--removeComments',
      '--noEmit',
      'false',
      '--module',
      'preserve',
      '--rootDir',
      '.',
      '--outDir',
      built,
    ];
    faultsOf([...TSC, '--singleThreaded', ...emit], folder, /error/);
    const loader = ['--experimental-vm-modules', '--no-warnings', '--import', import.meta.resolve('tsx'), LOADER];
    return faultsOf([process.execPath, ...loader, basename(folder), ...paths], built, /^.+(?=\t)/);
  },
};

const PYTEST = join(BENCH_CACHE, 'tools', 'pytest');
const PYTHON = join(PYTEST, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

function importingFrom(folder: string): NodeJS.ProcessEnv {
  return { PYTHONPATH: [folder, join(folder, 'src')].join(delimiter) };
}

export const python: Judge = {
  marker: /\.py$/,
  prepare({ folder }): void {
    if (!existsSync(PYTHON)) run('python3', ['-m', 'venv', PYTEST], folder);
    run(PYTHON, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', 'pytest==8.3.4'], folder);
  },
  faults: ({ folder }) =>
    faultsOf(
      [PYTHON, '-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider'],
      folder,
      /^(FAILED|ERROR) [^\s:]+/,
      importingFrom(folder),
    ),
  loadFaults: ({ folder }, paths) =>
    paths.flatMap((path) => {
      const name = path.replace(/^src\/|(\/__init__)?\.py$/g, '').replaceAll('/', '.');
      const command = [PYTHON, '-B', '-c', 'import sys; __import__(sys.argv[1])', name];
      const [fault] = faultsOf(command, folder, /^\w+Error\b/, importingFrom(folder));
      return fault ? { key: path, line: `${path}: ${fault.line}` } : [];
    }),
};

export const go: Judge = {
  marker: /^go\.mod$/,
  prepare: ({ folder }) => void run('go', ['mod', 'download'], folder),
  // One check is enough: the rest of `vet` is style, and it type-checks the tests whichever is chosen.
  faults: ({ folder }) => faultsOf(['go', 'vet', '-trimpath', '-atomic', './...'], folder, /\S+\.go(?=:\d+)/),
};

export const rust: Judge = {
  marker: /^Cargo\.toml$/,
  faults: ({ folder }) =>
    [
      ['check', '--tests'],
      ['test', '--doc'],
    ].flatMap((words) =>
      faultsOf(
        ['cargo', ...words, '--workspace', '--all-features', '--message-format=short'],
        folder,
        /\berror(\[E\d+\])?:(?!:)/,
        { CARGO_TARGET_DIR: join(BENCH_CACHE, 'tools', 'cargo-target') },
      ),
    ),
};

export const java: Judge = {
  marker: /\.java$/,
  faults({ folder, scratch }): Fault[] {
    const sources = filesIn(folder, /(?<!module-info)\.java$/).map((path) => JSON.stringify(path));
    writeFileSync(join(scratch, 'sources'), sources.join('\n'));
    const libraries = ['.', ...filesIn(folder, /\.jar$/)].join(delimiter);
    const options = ['-proc:none', '-nowarn', '-Xmaxerrs', '10000', '-d', join(scratch, 'classes'), '-cp', libraries];
    return faultsOf(['javac', ...options, `@${join(scratch, 'sources')}`], folder, /error: \w+ \w+/);
  },
};

export const c: Judge = {
  marker: /\.(c|cc|cpp)$/,
  faults: ({ folder }) =>
    faultsOf(['cc', '-fsyntax-only', '-I.', '-Iinclude', '-Isrc', ...filesIn(folder, c.marker)], folder, /error: .*/),
};

/** Those that a manifest marks come first. */
export const JUDGES: readonly Judge[] = [rust, go, typescript, java, python, c];
