// Which registered commands `doctor` may start. A file in a repository can name any program at all.
import { isAbsolute, resolve } from 'node:path';
import { assetPath } from '../../model/assets.ts';
import { linkStatsOf, realPath } from '../../workspace/disk.ts';
import { findProgram, withPathOutside } from '../../workspace/processes/find-program.ts';
import { type Launch, SUBCOMMANDS } from '../launch.ts';
import type { Setup } from '../setup/record.ts';
import type { Site } from '../site.ts';

/** About what a desktop program passes on. A command that needs more would not start there. */
const INHERITED = /^(HOME|USER|LANG|TMPDIR|TEMP|TMP|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|PATHEXT)$/i;
const DESKTOP_PATH = '/usr/bin:/bin';

/** Fills in the variables that hosts do. */
export function expanded({ command, args, env }: Launch, site: Site): Launch {
  const known: NodeJS.ProcessEnv = { ...site.env, workspaceFolder: site.root ?? site.home, userHome: site.home };
  const fill = (word: string): string =>
    word.replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, (whole, name, fallback) => known[name] ?? fallback ?? whole);
  const variables = Object.entries(env).map(([name, value]) => [name, fill(value)]);
  return { command: fill(command), args: args.map(fill), env: Object.fromEntries(variables) };
}

/** Where the command is, looked for as a host would. */
export function programOf({ command, env }: Launch, site: Site): string | undefined {
  return findProgram(command, { env: { ...site.env, ...env }, cwd: site.root ?? site.home });
}

/** Undefined unless the user wrote the command, or it is this machine's Sextant and nothing more. */
export function runnable(launch: Launch, file: string, site: Site, setups: readonly Setup[]): Launch | undefined {
  const program = programOf(launch, site);
  if (program === undefined) return undefined;
  const env = { ...baseEnvironment(launch, site), ...launch.env };
  const isInProject = (word: string): boolean => {
    const path = resolve(site.root ?? site.home, word);
    return linkStatsOf(path)?.isDirectory() === false && (site.isInProject(path) || site.isInProject(realPath(path)));
  };
  if (!site.isInProject(file) && ![program, ...launch.args].some(isInProject))
    return { command: program, args: launch.args, env };
  const start = knownStart(program, launch.args, site, setups);
  const isPlainServer =
    start && SUBCOMMANDS.includes(start.words[0] ?? '') && !start.words.some((word) => word.startsWith('--http'));
  // NODE_OPTIONS, PATH and their like can load any code.
  if (!isPlainServer || !Object.keys(launch.env).every((name) => name.startsWith('SEXTANT_'))) return undefined;
  const { SEXTANT_HOME: _, ...rest } = env;
  const store = site.env.SEXTANT_HOME && { SEXTANT_HOME: resolve(site.env.SEXTANT_HOME) };
  return { command: start.node, args: [start.script, ...start.words], env: { ...rest, ...store } };
}

/** The Node and the script that a command comes to, if they are this one's or ones that `init` registered. */
function knownStart(
  program: string,
  args: string[],
  { root, home, env }: Site,
  setups: readonly Setup[],
): { node: string; script: string; words: string[] } | undefined {
  const nodes = [
    process.execPath,
    findProgram('node', { env, outside: root }),
    ...setups.map(({ program: [node] }) => node),
  ];
  const scripts = [assetPath('sextant.js'), ...setups.map(({ program: [, script] }) => script)];
  const among = (paths: (string | undefined)[], path: string): string | undefined =>
    paths.find((each) => each !== undefined && realPath(each) === realPath(path));
  const linked = among(scripts, program);
  if (linked) return { node: process.execPath, script: linked, words: args };
  const [node, script] = [among(nodes, program), among(scripts, resolve(root ?? home, args[0] ?? ''))];
  return node && script ? { node, script, words: args.slice(1) } : undefined;
}

function baseEnvironment({ command }: Launch, site: Site): Record<string, string> {
  const shell = site.root === undefined ? site.env : withPathOutside(site.env, site.root);
  const needsPath = !isAbsolute(command) || site.platform === 'win32';
  const kept = Object.entries(shell).filter(([name]) => INHERITED.test(name) || (needsPath && /^path$/i.test(name)));
  return {
    ...(!needsPath && { PATH: DESKTOP_PATH }),
    ...Object.fromEntries(kept.map(([name, value = '']) => [name, value])),
  };
}
