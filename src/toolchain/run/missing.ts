// Tells a broken environment from broken code.
import type { Lack } from '../ecosystem.ts';
import { ECOSYSTEMS } from '../registry.ts';
import type { Step } from '../step.ts';

const INSTALLERS: Record<string, string> = {
  pnpm: 'npm install -g pnpm',
  yarn: 'npm install -g yarn',
  bun: 'npm install -g bun',
  deno: 'npm install -g deno',
  uv: 'pipx install uv',
  poetry: 'pipx install poetry',
  pdm: 'pipx install pdm',
  pipenv: 'pipx install pipenv',
  ruff: 'pipx install ruff',
  pyright: 'npm install -g pyright',
  just: 'cargo install just',
  bundle: 'gem install bundler',
  'cargo-clippy': 'rustup component add clippy',
  'cargo-fmt': 'rustup component add rustfmt',
};

/** How shells, make and package managers say that a program is absent. */
const NO_PROGRAM = [
  /^(?:\S*sh|\S+\.sh): (?:(?:line )?\d+: )?(?:exec: )?([^\s:]+): (?:command )?not found$/,
  /^(?:bun|zsh): command not found: (\S+)/,
  /^'(\S+)' is not recognized as an internal or external command/,
  /^g?make(?:\[\d+\])?: ([^\s:]+): (?:No such file or directory|Command not found)$/,
  /^(?:error |\s*\[?ERR_PNPM\w+\]?\s+)Command "(\S+)" not found/,
  /^[cC]ommand not found: (\S+)/,
  /^(?:\S*\/)?env: ['‘]?([^\s'’:]+)['’]?: No such file/,
  /^error: Failed to spawn: `(\S+)`/,
  /^error: Could not find an existing '(\S+)' binary/,
  /^npm error npx canceled due to missing packages.*\["(@?[^@"]+)/,
  /^error: '(cargo-\w+)(?:\.exe)?' is not installed/,
  /^Error: the command (\S+) (?:\(from \S+\) )?could not be found/,
  /^pyenv: (\S+): command not found/,
  /^\S*python[\w.]*: No module named (\w+)$/,
];
const NO_MODULE =
  /(?:Cannot find (?:module|package)|No module named|Failed to resolve import) ['"]((?:@[\w.-]+\/)?[\w-]+)/;
const NO_DOWNLOAD = /Network access disabled by the environment|network was disabled|Network connectivity is disabled/;

export function programLack(step: Step, program: string): Lack {
  const declared = step.dependencies.some((name) => name === program || name.endsWith(`/${program}`));
  const own = declared || program === 'pytest' || program.includes('/bin/') ? step.install : undefined;
  return { what: program, fix: own ?? INSTALLERS[program] };
}

/** What is missing, and the line that says so. */
export function lackIn(step: Step, lines: string[], ranTests: boolean): { lack: Lack; line: string } | undefined {
  const declared = new Set(step.dependencies.map(normalised));
  for (const line of lines) {
    const module = NO_MODULE.exec(line)?.[1];
    if (module && declared.has(normalised(module)) && !step.isInstalled?.(module)) {
      return { lack: { what: module, fix: step.install }, line };
    }
    // Once tests have run, such a line may be something that one of them printed.
    const lack = ranTests ? undefined : lackSaidBy(step, line);
    if (lack) return { lack, line };
  }
  return undefined;
}

function normalised(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

function lackSaidBy(step: Step, line: string): Lack | undefined {
  const program = NO_PROGRAM.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
  if (program) {
    const lack = programLack(step, program);
    const neverInstalled = step.dependencies.length > 0 && step.isInstalled?.('') === false;
    return neverInstalled ? { ...lack, fix: lack.fix ?? step.install } : lack;
  }
  if (!NO_DOWNLOAD.test(line) && !ECOSYSTEMS.some(({ uninstalled }) => uninstalled?.test(line))) return undefined;
  const fetchable = /offline|GOPROXY|cached-only|network|toolchain not|^Plugin/i.test(line) || undefined;
  return { what: 'A dependency', fix: step.install, fetchable };
}
