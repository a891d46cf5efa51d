// One planned command, with all that the runner needs to start it and judge its output.

import { quote } from '../model/text.ts';
import { statsOf } from '../workspace/disk.ts';
import type { FoundPackage } from './discovery.ts';
import type { Invocation, Lack, Recipe, Task } from './ecosystem.ts';
import type { Folder } from './folder.ts';
import { invalidCommand, type Override } from './overrides.ts';
import { mentions } from './patterns.ts';
import { ECOSYSTEMS } from './registry.ts';
import { showCommand } from './words.ts';

export interface Step
  extends Pick<Recipe, 'report' | 'listsFiles'>,
    Pick<FoundPackage, 'install' | 'isInstalled' | 'otherTests' | 'probe'> {
  /** Nothing for a named script. */
  task?: Task;
  /** The name of a script that may keep running. */
  script?: string;
  toolchain: string;
  /** A project path. */
  cwd: string;
  before: string[][];
  command: string[];
  /** The command with the flags that ask for machine-readable results in a file. */
  reporting(path: string): string[];
  env: Record<string, string>;
  /** The file that the command comes from. */
  source: string;
  dependencies: string[];
  lacks(): Lack | undefined;
}

interface StepParts {
  found: FoundPackage;
  recipe: Invocation & Partial<Recipe>;
  args: string[];
  serves?: FoundPackage;
}

/** For every command, since any script may call any tool. */
const OFFLINE: Record<string, string> = Object.assign({}, ...ECOSYSTEMS.map(({ offline }) => offline));

export function stepFor({ found, recipe, args, serves = found }: StepParts, download: boolean): Step {
  const commandWith = (flags: string[]): string[] => {
    const added = [...(download ? [] : (recipe.offline ?? [])), ...flags, ...args];
    return [...recipe.command, ...(added.length > 0 ? (recipe.separator ?? []) : []), ...added];
  };
  return {
    task: recipe.task,
    toolchain: found.toolchain,
    cwd: recipe.cwd ?? found.folder.directory,
    before: recipe.before ?? [],
    command: commandWith([]),
    reporting: (path) => commandWith(recipe.report?.flags?.(path) ?? []),
    env: { ...(download ? {} : OFFLINE), ...recipe.env },
    report: recipe.report,
    listsFiles: recipe.listsFiles,
    source: recipe.source ?? found.manifest,
    install: serves.install ?? (recipe.offline && showCommand([...recipe.command, ...args])),
    otherTests: args.length === 0 ? found.otherTests : undefined,
    isInstalled: serves.isInstalled,
    probe: mentions(`${recipe.command[0]} ${recipe.script ?? ''}`, serves.toolchain) ? serves.probe : undefined,
    dependencies: serves.dependencies ?? [],
    lacks(): Lack | undefined {
      const lack = recipe.lacks?.();
      return lack?.fetchable && download ? undefined : lack;
    },
  };
}

/** Lets a configured command be planned like a detected one. */
export function overridePackage(root: Folder, override: Override, task?: Task): FoundPackage {
  if (!statsOf(root.absolute(override.cwd))?.isDirectory()) {
    throw invalidCommand(`.${override.name}.cwd`, `names ${quote(override.cwd)}, which is not a folder`);
  }
  return {
    toolchain: 'custom',
    manifest: 'sextant.json',
    folder: root.at(override.cwd),
    recipes: task ? [{ ...override, task }] : [],
    ecosystem: { name: 'custom', manifests: [], describe: () => undefined },
  };
}
