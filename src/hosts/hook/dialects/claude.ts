import type { Action, Dialect, HookEvent, Payload } from '../event.ts';
import { shellActions } from '../shell.ts';
import {
  folderOf,
  momentOf,
  readTool,
  recordOf,
  searchTool,
  sextantTool,
  specificOutput,
  textOf,
  writeTool,
} from './fields.ts';

/** What hosts that use Claude Code's layout have in common. */
export function claudeEvent(
  payload: Payload,
  actionsOf: (input: Payload, cwd: string) => Action[],
): HookEvent | undefined {
  const moment = momentOf(
    { SessionStart: 'start', SubagentStart: 'start', PreToolUse: 'before', PostToolUse: 'after' },
    payload.hook_event_name,
  );
  const cwd = folderOf(payload.cwd);
  return (
    moment && {
      moment,
      conversation: [payload.session_id ?? payload.sessionId, payload.agent_id].map(textOf).filter(Boolean).join('/'),
      cwd,
      actions: actionsOf(recordOf(payload.tool_input), cwd),
      hasForgotten: payload.source === 'compact' || payload.source === 'clear',
    }
  );
}

/** The length of the preview that the model gets of a command's output when that is saved to a file. */
const PREVIEW_LENGTH = 2_200;

function outputOf({ tool_name, tool_response }: Payload): string | undefined {
  const response = recordOf(tool_response);
  if (tool_name === 'Read') return textOf(recordOf(response.file).content) || undefined;
  if (tool_name !== 'Bash') return typeof tool_response === 'string' ? tool_response : JSON.stringify(tool_response);
  if (response.interrupted || response.stderr) return undefined;
  return textOf(response.stdout).slice(0, response.persistedOutputPath ? PREVIEW_LENGTH : undefined) || undefined;
}

export const claude: Dialect = {
  host: 'claude',
  recognises: ({ hook_event_name }) => typeof hook_event_name === 'string',
  showsContext: ['before', 'after'],
  canReplace: true,
  read(payload): HookEvent | undefined {
    const event = claudeEvent(payload, (input, cwd) => {
      switch (payload.tool_name) {
        case 'Read':
          return readTool(cwd, input, 'file_path');
        case 'Grep':
          return searchTool(cwd, input.pattern, input.path, input['-i']);
        case 'Write':
          return writeTool(cwd, input.file_path, input.content);
        case 'Bash':
          return input.run_in_background ? [] : shellActions(input.command, cwd, 'tool_response' in payload);
        default:
          return sextantTool(payload.tool_name, input);
      }
    });
    const isWithheld = recordOf(payload.tool_response).type === 'file_unchanged';
    return event && { ...event, output: outputOf(payload), isWithheld };
  },
  reply(verdict, payload): object {
    if (verdict.kind !== 'replace') return specificOutput(verdict, payload);
    // The host ignores a replacement that lacks the shape of the tool's own result.
    const lines = verdict.text.split('\n').length;
    const filePath = recordOf(payload.tool_input).file_path;
    const updatedToolOutput =
      payload.tool_name === 'Read'
        ? { type: 'text', file: { filePath, content: verdict.text, numLines: lines, startLine: 1, totalLines: lines } }
        : { stdout: verdict.text, stderr: '', interrupted: false, isImage: false };
    return { hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput } };
  },
};
