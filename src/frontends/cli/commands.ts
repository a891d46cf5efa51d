import type { CommandHandler } from './command.ts';

interface Command {
  usage: string;
  about: string;
  /** Each is loaded only when it is run, so that no command pays for another's start-up. */
  load(): Promise<CommandHandler>;
}

/** The commands besides the tools. */
export const COMMANDS: Record<string, Command> = {
  call: {
    usage: 'call <tool> [JSON]',
    about: 'Run a tool with JSON in (argument or stdin) and JSON out.',
    load: async () => (await import('./run-tool.ts')).callCommand,
  },
  serve: {
    usage:
      'serve [--tools core] [--project DIR] [--http [--port N] [--host H] [--root DIR]... [--allow-write] [--allow-host NAME]... [--rate-limit N] [--drain-seconds N]]',
    about: 'Serve MCP on stdio, or with --http, REST and MCP over HTTP. The bearer key is SEXTANT_HTTP_KEY.',
    load: async () => (await import('./serve.ts')).serveCommand,
  },
  web: {
    usage: 'web [--port N] [--root DIR]... [--no-open]',
    about: 'Serve the dashboard, read-only and on loopback, and open it in a browser.',
    load: async () => (await import('./web.ts')).webCommand,
  },
  supervised: {
    usage: 'supervised [--tools core] [--project DIR]',
    about: 'Serve MCP on stdio, and restart the server after a crash or an upgrade.',
    load: async () => (await import('./supervised.ts')).supervisedCommand,
  },
  'hook-check': {
    usage: 'hook-check [--advise] [--home DIR]',
    about: "Make one hook decision, with the host's JSON on stdin.",
    load: async () => (await import('./hook-check.ts')).hookCheckCommand,
  },
  'hook-stats': {
    usage: 'hook-stats [--days N] [--json] [--export-7d]',
    about: 'Show what the hook did, and what it saved.',
    load: async () => (await import('./hook-stats.ts')).hookStatsCommand,
  },
  init: {
    usage: 'init [--target=HOST] [--hooks[=advise|off]] [--dry-run] [--remove] [--global] [--project DIR]',
    about:
      'Set up an agent host: claude, cursor, codex, zed, vscode-copilot, jetbrains, antigravity, gemini, opencode or windsurf. By default, every one that is found.',
    load: async () => (await import('./init.ts')).initCommand,
  },
  doctor: {
    usage: 'doctor [--json] [--project DIR]',
    about: "Check the install, the index and each host's setup, and say what to fix.",
    load: async () => (await import('./doctor.ts')).doctorCommand,
  },
  export: {
    usage: 'export [--precise] [--project DIR]',
    about: 'Print every reference as JSON Lines.',
    load: async () => (await import('./export.ts')).exportCommand,
  },
};
