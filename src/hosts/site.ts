// The machine and project that hosts are set up on. Nothing else in this folder asks where the user's files are.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { readTextFile, toProjectPath } from '../workspace/disk.ts';
import { readSettings } from '../workspace/jsonc-file.ts';
import { mainWorktree } from '../workspace/worktrees.ts';

export class Site {
  /** The main checkout where the project is a linked worktree, else the project itself. */
  readonly mainRoot: string | undefined;

  constructor(
    /** Undefined for the user's level alone. */
    readonly root: string | undefined,
    readonly home: string = homedir(),
    readonly env: NodeJS.ProcessEnv = process.env,
    readonly platform: NodeJS.Platform = process.platform,
  ) {
    this.mainRoot = root && (mainWorktree(root) ?? root);
  }

  inHome(...parts: string[]): string {
    return join(this.home, ...parts);
  }

  /** The folder that an environment variable names, or else `usual`. */
  folder(variable: string, usual: string): string {
    const named = this.env[variable];
    return named ? resolve(named) : usual;
  }

  inXdgConfig(...parts: string[]): string {
    return join(this.folder('XDG_CONFIG_HOME', this.inHome('.config')), ...parts);
  }

  /** Where a desktop program keeps its settings on this platform. */
  inAppData(...parts: string[]): string {
    if (this.platform === 'win32') return join(this.folder('APPDATA', this.inHome('AppData', 'Roaming')), ...parts);
    if (this.platform === 'darwin') return this.inHome('Library', 'Application Support', ...parts);
    return this.inXdgConfig(...parts);
  }

  /** Undefined for a project's file when there is no project. */
  locate(file: string): string | undefined {
    return isAbsolute(file) ? file : this.root && join(this.root, file);
  }

  has(file: string): boolean {
    const located = this.locate(file);
    return located !== undefined && existsSync(located);
  }

  /** Empty for a file that is not there. */
  textOf(file: string): string {
    const located = this.locate(file);
    return (located && readTextFile(located)) ?? '';
  }

  /** A host's own JSON settings. A file that does not parse is reported when it is edited, not here. */
  settingsIn(file: string): Record<string, unknown> {
    try {
      const located = this.locate(file);
      return located === undefined ? {} : readSettings(located);
    } catch {
      return {};
    }
  }

  isInProject(file: string): boolean {
    return [this.root, this.mainRoot].some((root) => root !== undefined && toProjectPath(root, file) !== undefined);
  }

  /** The shortest spelling that a user would recognise. */
  show(file: string): string {
    const inProject = this.root && toProjectPath(this.root, file);
    if (inProject) return inProject;
    return file.startsWith(this.home + sep) ? `~${file.slice(this.home.length)}` : file;
  }
}
