import type { Dialect } from '../event.ts';
import { shellActions } from '../shell.ts';
import { claudeEvent } from './claude.ts';
import { readTool, recordOf, searchTool, sextantTool, specificOutput, textOf } from './fields.ts';

/** Copilot CLI and VS Code's agent. Both use Claude Code's events, with their own tools and arguments. */
export const copilot: Dialect = {
  host: 'copilot',
  recognises: ({ timestamp, tool_name, tool_input }) =>
    timestamp !== undefined ||
    (tool_name === 'Read' && 'path' in recordOf(tool_input)) ||
    /^(?:read_file|grep_search|run_in_terminal)$/.test(textOf(tool_name)),
  showsContext: ['before'],
  canReplace: false,
  read: (payload) =>
    claudeEvent(payload, (input, cwd) => {
      switch (payload.tool_name) {
        case 'Read':
          return readTool(cwd, input, 'path');
        case 'read_file':
          return readTool(cwd, input, 'filePath');
        case 'Grep':
          return searchTool(cwd, input.pattern, input.paths ?? input.path, input['-i']);
        case 'grep_search':
          return searchTool(cwd, input.query, '', true);
        case 'Bash':
        case 'run_in_terminal':
          return shellActions(input.command, cwd);
        default:
          return sextantTool(payload.tool_name, input);
      }
    }),
  // At a start, the CLI looks for the context at the top level, and VS Code in the usual place.
  reply: (verdict, payload) => ({
    ...specificOutput(verdict, payload),
    ...(payload.hook_event_name === 'SessionStart' && { additionalContext: verdict.text }),
  }),
};
