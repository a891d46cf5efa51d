// Sees through a package.json script to the tool that it runs, so that it can be narrowed and read.
import type { Recipe, Task } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { globPattern, mentions } from '../patterns.ts';
import { splitAssignments, splitCommands } from '../words.ts';
import { NODE_TOOLS, type NodeTool } from './node-tools.ts';

/** A script whose last command is a known tool, which is where added arguments arrive. */
export interface ToolCall {
  tool: NodeTool;
  env: Record<string, string>;
  /** The command without its paths. */
  command: string[];
  paths: string[];
  /** Nothing else runs before it. */
  alone: boolean;
  /** Only linters and the like run before it, so it needs nothing from them. */
  followsChecks: boolean;
}

const TAKES_A_PATH =
  /^(-[rcp]|--(require|import|(experimental-)?loader|config|file|project|root|rootDir|dir|preload|env-file|ignore[\w-]*|exclude|tsconfig|[\w-]*(destination|location|[Dd]irectory|[Pp]atterns?|[Ff]ile)))$/;
const ONLY_CHECKS =
  /^((npm|pnpm|yarn|bun) (run )?(test:)?(lint|type-?check|(format|fmt|prettier)[:-]check)(:\S+)?$|(eslint|oxlint|xo|standard|biome)( |$)|prettier .*--check|(vue-)?tsc .*--noEmit)/;
const SETS_ITS_OWN_REPORT = /^--(reporter|outputFile|json)/;

export function toolCallIn(folder: Folder, task: Task, script: string): ToolCall | undefined {
  const commands = splitCommands(script) ?? [];
  const last = commands.at(-1) ?? [];
  const { env, command } = splitAssignments(last[0] === 'cross-env' ? last.slice(1) : last);
  const tool = NODE_TOOLS.find((known) => known.tasks[task] && startsTool(command, known));
  if (!tool || commands.some(([program]) => program === 'cd')) return undefined;
  const isPath = (word: string, index: number): boolean =>
    index >= tool.command.length &&
    !word.startsWith('-') &&
    !TAKES_A_PATH.test(command[index - 1] ?? '') &&
    !(index === 1 && tool.tasks[task]?.[0] === word) &&
    (/[*/]|^\.$/.test(word) || folder.has(word));
  const paths = command.filter(isPath);
  const earlier = commands.slice(0, -1);
  return {
    tool,
    env,
    paths,
    command: command.filter((word, i) => !isPath(word, i)),
    alone: earlier.length === 0,
    followsChecks: earlier.length > 0 && earlier.every((words) => ONLY_CHECKS.test(words.join(' '))),
  };
}

function startsTool(words: string[], { command }: NodeTool): boolean {
  if (command[0] === 'node') return (words[0] === 'node' || words[0] === 'tsx') && words.includes('--test');
  return command.every((word, index) => words[index] === word);
}

/** What can be added to the script through the package manager. */
export function forwarding({ tool, command, paths }: ToolCall): Pick<Recipe, 'select' | 'report'> {
  // A further path would widen the run, and Node takes no options after a path.
  const narrows = (files: string[]): boolean => paths.length === 0 || (files.length === 0 && tool.tool !== 'node:test');
  return {
    select: (selection) => (narrows(selection.files) ? tool.select?.(selection) : undefined),
    report: command.some((word) => SETS_ITS_OWN_REPORT.test(word)) ? undefined : tool.report,
  };
}

/** The script's paths, with patterns expanded as its shell would have. */
export function expandPaths(folder: Folder, paths: string[]): string[] {
  return paths.flatMap((path) => (path.includes('*') ? folder.files(globPattern(path)) : [path]));
}

/** A script's text followed by that of the scripts that it names. */
export function withCalledScripts(scripts: Record<string, string>, name: string): string {
  const reached = new Set([name]);
  for (const each of reached) {
    const script = scripts[each] ?? '';
    if (!/\b(npm|pnpm|yarn|bun|nr|run-[sp]|--run)\b/.test(script)) continue;
    for (const word of script.split(/[\s"']+/)) if (Object.hasOwn(scripts, word)) reached.add(word);
  }
  return [...reached].map((each) => scripts[each]).join('\n');
}

export function toolNamedIn(task: Task, script: string): NodeTool | undefined {
  return NODE_TOOLS.find(({ tasks, command }) => tasks[task] && mentions(script, command.join(' ')));
}
