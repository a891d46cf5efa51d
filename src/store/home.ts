// Where Sextant keeps things. Nothing is ever stored inside a repository.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { buildInfo } from '../model/assets.ts';
import { messageOf, SextantError } from '../model/errors.ts';

export interface ProjectRecord {
  name: string;
  root: string;
  /** Holds what can be rebuilt: the index, logs and generated settings. */
  cache: string;
}

export function indexFileOf({ cache }: ProjectRecord): string {
  return join(cache, `index-${buildInfo().engine}.db`);
}

const RECORD_FILE = 'project.json';
const RECORD_VERSION = 1;

export class Home {
  constructor(readonly path: string = defaultHome()) {}

  /** The same root always gives the same folder. */
  recordOf(root: string): ProjectRecord {
    const name = basename(root);
    return { name, root, cache: join(this.path, 'cache', `${folderPrefix(root)}${sha1(root).slice(0, 12)}`) };
  }

  /** The registered projects that hold `path`, nearest first. It hashes nothing, for the hook's sake. */
  projectsAbove(path: string): ProjectRecord[] {
    const folders = this.cacheFolders();
    const records: ProjectRecord[] = [];
    for (let root = path; dirname(root) !== root; root = dirname(root)) {
      const prefix = folderPrefix(root);
      const folder = folders.find((each) => each.startsWith(prefix) && rootIn(join(this.path, 'cache', each)) === root);
      if (folder) records.push({ name: basename(root), root, cache: join(this.path, 'cache', folder) });
    }
    return records;
  }

  register({ root, cache }: ProjectRecord): void {
    try {
      // The index holds source text, so other users must not be able to read it.
      mkdirSync(cache, { recursive: true, mode: 0o700 });
      if (rootIn(cache) === root) return;
      const draft = join(cache, `${RECORD_FILE}.${process.pid}`);
      writeFileSync(draft, JSON.stringify({ version: RECORD_VERSION, root }));
      renameSync(draft, join(cache, RECORD_FILE));
    } catch (error) {
      throw this.failure(error);
    }
  }

  isRegistered(root: string): boolean {
    return rootIn(this.recordOf(root).cache) === root;
  }

  projects(): ProjectRecord[] {
    return this.cacheFolders().flatMap((folder) => {
      const root = rootIn(join(this.path, 'cache', folder));
      return root === undefined ? [] : [this.recordOf(root)];
    });
  }

  /** Saves text that is about to be replaced, and gives the copy's path. */
  keepCopy(name: string, text: string): string {
    const file = join(this.path, 'backups', `${sha1(text).slice(0, 8)}-${basename(name)}`);
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      writeFileSync(file, text);
      return file;
    } catch (error) {
      throw this.failure(error);
    }
  }

  failure(cause: unknown): SextantError {
    return new SextantError(
      'storage',
      `Cannot write to Sextant's store at ${this.path}: ${messageOf(cause)}. Free some space there, or set SEXTANT_HOME to a writable folder.`,
    );
  }

  private cacheFolders(): string[] {
    try {
      return readdirSync(join(this.path, 'cache')).sort();
    } catch {
      return [];
    }
  }
}

function folderPrefix(root: string): string {
  return `${basename(root)
    .replace(/[^\w.-]/g, '_')
    .slice(0, 40)}-`;
}

/** Loaded on use, since it would take a fifth of the hook's time. */
function sha1(text: string): string {
  return process.getBuiltinModule('node:crypto').createHash('sha1').update(text).digest('hex');
}

function rootIn(cache: string): string | undefined {
  try {
    const { root } = JSON.parse(readFileSync(join(cache, RECORD_FILE), 'utf8'));
    return typeof root === 'string' ? root : undefined;
  } catch {
    return undefined;
  }
}

/** Some hosts strip XDG variables from a server but not from a hook, so only the home folder decides. */
export function defaultHome(): string {
  const chosen = process.env.SEXTANT_HOME;
  return chosen ? resolve(chosen) : join(homedir(), '.sextant');
}
