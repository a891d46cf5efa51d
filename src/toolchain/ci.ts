// What the project's CI runs. It is only evidence for choosing among the commands that config files offer:
// nothing read here is ever run, since CI also installs, publishes and deploys.
import { escapeRegExp } from '../model/text.ts';
import type { Folder, ProjectFiles } from './folder.ts';
import { captures } from './manifest.ts';

const CI_FOLDERS = ['.github/workflows', '.circleci', '.buildkite', '.woodpecker', '.builds'];
const CI_FILES = /^(\.(gitlab-ci|travis|cirrus|drone|woodpecker)|\.?appveyor|(azure|bitbucket)-pipelines)\.ya?ml$/;
const CALLED_SCRIPT = /(?<![\w.-])(?:\.\/)?(\.?\w[\w-]*(?:\/\w[\w.-]*)*\.sh)\b/g;
const CALLED_ACTION = /\buses: *\.\/(\.?\w[\w/-]*)/g;
const PROSE = /^[\s-]*(#|(name|description|if|key|needs):|echo )/;
const INSTALLS = /\b(apt(-get)?|brew|pipx?3?|dnf|yum|choco|go|cargo|gem) (-\S+ )*install\b/;
const MAX_CALLED_FILES = 40;

const commandsByProject = new WeakMap<ProjectFiles, string[]>();

/** The commands in the CI files, and in the shell scripts and local actions that they call, that match. */
export function ciCommands(folder: Folder, pattern: RegExp): string[] {
  const commands = commandsByProject.get(folder.project) ?? readCommands(folder.upwards.at(-1) ?? folder);
  commandsByProject.set(folder.project, commands);
  return commands.filter((command) => pattern.test(command));
}

export function ciRuns(folder: Folder, pattern: RegExp | undefined): boolean {
  return pattern !== undefined && ciCommands(folder, pattern).length > 0;
}

/** Whether CI gives `program` that script's name. */
export function ciRunsScript(folder: Folder, program: string, name: string): boolean {
  const pattern = new RegExp(`(?<![\\w-])g?${escapeRegExp(program)} (.* )?${escapeRegExp(name)}(["'\\s]|$)`);
  // With one of CTest's variables, the Makefile is one that CMake wrote.
  return ciCommands(folder, pattern).some((command) => !command.includes('CTEST_'));
}

function readCommands(root: Folder): string[] {
  const files = [
    ...root.matching(CI_FILES),
    ...CI_FOLDERS.flatMap((path) =>
      root
        .at(path)
        .matching(/\.ya?ml$/)
        .map((name) => `${path}/${name}`),
    ),
  ];
  const own = files.map((path) => withVariables(root.text(path))).join('\n');
  const called = new Set([
    ...captures(own, CALLED_SCRIPT),
    ...captures(own, CALLED_ACTION).map((path) => `${path}/action.yml`),
  ]);
  return [own, ...[...called].slice(0, MAX_CALLED_FILES).map((path) => root.text(path))]
    .flatMap((text) => text.replace(/\\\n\s*/g, ' ').split(/\n/))
    .filter((line) => !PROSE.test(line))
    .flatMap((line) => line.split(/&&|;/))
    .filter((command) => !INSTALLS.test(command));
}

/** Fills in the variables that a workflow sets on one line. */
function withVariables(workflow: string): string {
  return workflow.replace(/\$\{\{ *env\.(\w+) *\}\}/g, (reference, name: string) => {
    const value = new RegExp(`^ +${name}: +(.+)`, 'm').exec(workflow)?.[1];
    return value?.replace(/^(["'])(.*)\1$/, '$2') ?? reference;
  });
}
