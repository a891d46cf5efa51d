// Which working tree a call is about.
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { isPackageManifest } from '../../languages/registry.ts';
import { SextantError } from '../../model/errors.ts';
import { didYouMean, quote } from '../../model/text.ts';
import type { Home } from '../../store/home.ts';
import { realPath, statsOf } from '../../workspace/disk.ts';
import { CONFIG_FILE } from '../../workspace/project-config.ts';
import { findRoot, isForbiddenRoot } from '../../workspace/root.ts';
import { type Connection, NoAnswer } from '../kit/tool.ts';

const LIST_STEP = { tool: 'list', args: {}, why: 'the indexed projects' };

export function locateProject(
  home: Home,
  { cwd, roots }: Pick<Connection, 'cwd' | 'roots'>,
  named: string | undefined,
): string {
  if (roots) return amongRoots(roots, cwd, named);
  if (named === undefined) return defaultRoot(home, cwd);
  const known = /[/\\]|^[.~]/.test(named)
    ? []
    : home.projects().filter(({ name, root }) => name === named && statsOf(root));
  const directory = realPath(resolve(cwd, named.replace(/^~(?=$|[/\\])/, homedir())));
  // A project is often named like one of its own folders, so its name wins over that folder.
  const [only] =
    known.length > 1 ? known.filter(({ root }) => root === directory || root === findDefault(home, cwd)) : known;
  if (only) return only.root;
  if (known.length > 1)
    throw severalCalled(
      named,
      known.map(({ root }) => root),
    );
  if (!statsOf(directory)?.isDirectory()) {
    const advice = didYouMean(
      named,
      home.projects().map(({ name }) => name),
    );
    throw new NoAnswer(
      'no_project_indexed',
      `${quote(named)} is neither a directory nor an indexed project.${advice}`,
      [LIST_STEP],
    );
  }
  if (!isForbiddenRoot(directory)) return directory;
  throw new SextantError(
    'refused',
    `${directory} is your home or the file system's root, not a project. Give a project's own directory.`,
    { reason: 'not_a_project' },
  );
}

function findDefault(home: Home, cwd: string): string | undefined {
  return findRoot(
    cwd,
    (directory, names) =>
      names.some((name) => name === CONFIG_FILE || isPackageManifest(name)) || home.isRegistered(directory),
  );
}

function defaultRoot(home: Home, cwd: string): string {
  const root = findDefault(home, cwd);
  if (root !== undefined) return root;
  throw new NoAnswer(
    'no_project_indexed',
    `Found no .git or package manifest at or above ${cwd}. Pass \`project\` with the project's directory.`,
    [LIST_STEP],
  );
}

/** Nothing on disk is looked at for a name outside them, so a caller learns nothing about the machine. */
function amongRoots(roots: readonly string[], cwd: string, named: string | undefined): string {
  const byPath = named === undefined ? roots[0] : roots.find((each) => each === resolve(cwd, named));
  const [root, ...others] = byPath === undefined ? roots.filter((each) => basename(each) === named) : [byPath];
  if (root === undefined) {
    const names = roots.map((each) => basename(each));
    throw new SextantError('forbidden', `This server serves only ${names.join(', ')}. Pass one as \`project\`.`, {
      projects: names,
    });
  }
  if (others.length > 0) throw severalCalled(basename(root), [root, ...others]);
  return root;
}

function severalCalled(name: string, paths: string[]): SextantError {
  return new SextantError(
    'invalid_argument',
    `Several projects are called ${quote(name)}: ${paths.join(', ')}. Give the directory.`,
    { candidates: paths },
  );
}
