import * as z from 'zod/mini';
import { choice, FILE_ALIASES, flag, integer, text, texts, withDefault } from './kit/parameters.ts';
import { defineTool } from './kit/tool.ts';

const CountsShape = z.object({ passed: z.number(), failed: z.number(), skipped: z.number() });
const StatusShape = z.enum([
  'passed',
  'failed',
  'no_tests',
  'missing_tool',
  'timeout',
  'running',
  'stopped',
  'planned',
]);

export const ProjectResultShape = z.object({
  status: StatusShape,
  runs: z.array(
    z.object({
      toolchain: z.string(),
      command: z.array(z.string()),
      cwd: z.string(),
      log_path: z.nullable(z.string()),
      status: StatusShape,
      source: z.string(),
      task: z.optional(z.string()),
      exit_code: z.optional(z.number()),
      duration_ms: z.optional(z.number()),
      pid: z.optional(z.number()),
      missing: z.optional(z.string()),
      fix: z.optional(z.string()),
      output: z.optional(z.array(z.string())),
    }),
  ),
  counts: CountsShape,
  failures: z.array(
    z.object({
      name: z.string(),
      file_path: z.nullable(z.string()),
      line: z.nullable(z.number()),
      message: z.string(),
      symbol: z.nullable(z.string()),
    }),
  ),
  totals: z.object({ runs: z.number(), failures: z.number() }),
  notes: z.array(z.string()),
  toolchain: z.optional(z.string()),
  packages: z.optional(
    z.array(
      z.object({
        cwd: z.string(),
        toolchain: z.string(),
        source: z.string(),
        tools: z.array(z.object({ role: z.string(), name: z.string(), source: z.string() })),
        scripts: z.array(z.string()),
      }),
    ),
  ),
});

export const PROJECT_PARAMETERS = {
  action: withDefault(
    'detect',
    choice(
      '`check` is types, lint and tests together. `run` starts a named script, and `stop` ends one that was left running. `detect` says what was found.',
      ['test', 'build', 'lint', 'format', 'typecheck', 'check', 'run', 'detect', 'stop'],
      {
        hint: 'check: types, lint and tests',
        synonyms: { tests: 'test', fmt: 'format', types: 'typecheck', compile: 'build' },
      },
    ),
  ),
  filter: text("Only the tests whose names match, in the runner's own syntax.", {
    hint: 'Test name',
    aliases: ['test_name', 'name', 'grep', 'pattern'],
  }),
  file: text('Picks the package that owns this file or folder, and only this path where the tool allows.', {
    aliases: FILE_ALIASES,
  }),
  files: texts('For `test` and `check`: only these test files.', { unlisted: true }),
  affected: flag('For `test` and `check`: only the tests that the uncommitted changes reach.', {
    hint: 'Only tests that uncommitted changes reach',
  }),
  fix: flag('Let `lint` and `format` rewrite files. Without it they only check.'),
  script: text('The script for `run` or `stop`.'),
  cwd: text('Only the packages in this folder, or the one that owns it.', { aliases: ['directory', 'dir'] }),
  timeout_ms: integer('For all the commands together; ten minutes by default.', 100, 86_400_000),
  dry_run: flag('Show the commands and run nothing.'),
  download: flag('Let tools that fetch dependencies as they run, such as Cargo, Go, Maven and uv, do so.', {
    hint: 'Allow fetching dependencies',
  }),
};

export const project = defineTool({
  name: 'project',
  description:
    "Test, build, lint, format or typecheck with the project's own commands, in any ecosystem. Returns counts and each failure's file, line and message instead of the whole log.",
  details:
    "`runs` has one entry for each command, with the file that it came from as `source`. A run that is `missing_tool` names what is `missing` and the command that would `fix` it. A failure's `symbol` is the id of the symbol around its line. `detect` adds `toolchain` and `packages`. See [project.md](project.md).",
  tier: 'heavy',
  effect: 'runs',
  // A script with no action is run.
  isCore: true,
  loadsUpFront: true,
  parameters: PROJECT_PARAMETERS,
  positionals: ['action', 'script'],
  result: ProjectResultShape,
  // Its parsers are too heavy to load for every other tool.
  run: async (args, call) => (await import('./project-actions.ts')).act(args, call),
});
