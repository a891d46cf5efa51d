// A user's machine in a scratch folder. Nothing here can see the home or the hosts of the person who runs the tests.
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { hostsAt } from '../../src/hosts/registry.ts';
import { Installer } from '../../src/hosts/setup/installer.ts';
import { Site } from '../../src/hosts/site.ts';
import { assetPath } from '../../src/model/assets.ts';
import { Home } from '../../src/store/home.ts';
import { findProgram } from '../../src/workspace/processes/find-program.ts';
import { type Files, scratchFolder, writeFiles } from '../support/files.ts';

export const SCRIPT = assetPath('sextant.js');
export const ALL_HOSTS = 'claude,codex,cursor,gemini,opencode,vscode-copilot,jetbrains,antigravity,windsurf,zed';

interface Options {
  /** Committed, unless `git` is false. */
  project?: Files;
  home?: Files;
  git?: boolean;
  env?: Record<string, string>;
}

interface InitOptions {
  hooks?: 'substitute' | 'advise' | 'off';
  remove?: boolean;
  /** Null for `--global`. */
  root?: string | null;
  platform?: NodeJS.Platform;
}

export class Machine {
  readonly base = scratchFolder();
  readonly home = join(this.base, "o'home dir");
  readonly root = join(this.base, 'my project');
  readonly bin = join(this.base, 'bin');
  readonly env: Record<string, string>;

  constructor({ project = { 'main.ts': 'export function main() {}\n' }, home = {}, git = true, env }: Options = {}) {
    for (const folder of [this.home, this.root, this.bin]) mkdirSync(folder);
    const gitProgram = findProgram('git') ?? '';
    if (process.platform !== 'win32') symlinkSync(gitProgram, join(this.bin, 'git'));
    const PATH = process.platform === 'win32' ? `${this.bin};${dirname(gitProgram)}` : this.bin;
    this.env = { HOME: this.home, USERPROFILE: this.home, PATH, ...env };
    writeFiles(this.home, home);
    writeFiles(this.root, project);
    if (!git) return;
    this.git('init', '--quiet');
    this.commit();
  }

  git(...args: string[]) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  commit() {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', 'Change');
  }

  /** The built command. */
  cli(args: string[], cwd = this.root) {
    return spawnSync(process.execPath, [SCRIPT, ...args], { cwd, env: this.env, encoding: 'utf8' });
  }

  cliInBackground(args: string[], cwd: string) {
    return promisify(execFile)(process.execPath, [SCRIPT, ...args], { cwd, env: this.env });
  }

  /** What the command does, without the cost of a process. */
  async init(targets: string, { hooks, remove, root = this.root, platform }: InitOptions = {}) {
    const site = new Site(root ?? undefined, this.home, this.env, platform);
    const installer = new Installer(site, new Home(this.env.SEXTANT_HOME ?? join(this.home, '.sextant')));
    const hosts = hostsAt(site).filter(({ name }) => targets.split(',').includes(name));
    const outcomes = await (remove ? installer.remove(hosts) : installer.install(hosts, hooks));
    const changes = installer.changes();
    if (!(await installer.commit())) throw new Error('A file changed');
    return {
      changes,
      notes: outcomes.flatMap(({ notes }) => notes).join('\n'),
      problems: outcomes.flatMap(({ problems }) => problems.map(({ message }) => message)),
    };
  }

  remove(targets: string, options: InitOptions = {}) {
    return this.init(targets, { ...options, remove: true });
  }

  /** `~/` starts a path in the home folder. Others are in the project. */
  path(name: string) {
    return name.startsWith('~/') ? join(this.home, name.slice(2)) : join(this.root, name);
  }

  has(name: string) {
    return existsSync(this.path(name));
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  settings(name: string) {
    return JSON.parse(
      JSON.stringify(name.endsWith('.toml') ? parseToml(this.read(name)) : parseJsonc(this.read(name))),
    );
  }

  write(name: string, content: string | Uint8Array) {
    writeFiles(this.base, { [relative(this.base, this.path(name))]: content });
  }

  edit(name: string, from: string | RegExp, to: string) {
    if (this.read(name).replace(from, to) === this.read(name)) throw new Error(`${name} has no ${from}`);
    this.write(name, this.read(name).replace(from, to));
  }

  /** Every folder, link and file with its mode and bytes, except git's database. */
  snapshot(folder = this.base): Record<string, string> {
    const entries = readdirSync(folder).flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      const key = relative(this.base, path);
      if (stats.isSymbolicLink()) return [[key, `link to ${readlinkSync(path)}`]];
      if (stats.isFile()) return [[key, `${stats.mode.toString(8)} ${readFileSync(path, 'latin1')}`]];
      return [[key, 'folder'], ...Object.entries(this.snapshot(name === '.git' ? join(path, 'info') : path))];
    });
    return Object.fromEntries(entries);
  }

  /** The files that `git add -A` would take and that hold a path of this machine. */
  leaks(root = this.root) {
    const files = this.git('-C', root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    const paths = [this.base, dirname(SCRIPT), process.execPath].map((path) => JSON.stringify(path).slice(1, -1));
    return files.filter((file) => {
      const text = lstatSync(join(root, file)).isFile() ? readFileSync(join(root, file), 'utf8') : '';
      return paths.some((path) => text.includes(path));
    });
  }
}
