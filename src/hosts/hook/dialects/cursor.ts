import type { Action, Dialect, HookEvent, Payload } from '../event.ts';
import { shellActions } from '../shell.ts';
import { folderOf, momentOf, readTool, recordOf, searchTool, sextantTool, textOf } from './fields.ts';

function actionsOf(tool: unknown, input: Payload, cwd: string): Action[] {
  switch (tool) {
    case 'Read':
      return readTool(cwd, input, 'file_path' in input ? 'file_path' : 'path');
    case 'Grep':
      return searchTool(cwd, input.pattern, input.path ?? input.file_path, input['-i']);
    case 'Shell':
      return shellActions(input.command, folderOf(input.cwd, input.working_directory, cwd));
    default:
      // It does not say whose an MCP tool is, so the two that the hook suggests are known by name.
      return sextantTool(textOf(tool).replace(/^MCP:(?=navigate$|read_code$)/, 'sextant_'), input);
  }
}

export const cursor: Dialect = {
  host: 'cursor',
  recognises: (payload) => 'cursor_version' in payload || 'workspace_roots' in payload,
  showsContext: ['after'],
  canReplace: false,
  read(payload): HookEvent | undefined {
    const moment = momentOf(
      { sessionStart: 'start', preCompact: 'compacted', postToolUse: 'after' },
      payload.hook_event_name,
    );
    const cwd = folderOf(payload.cwd, ...[payload.workspace_roots].flat());
    const conversation = textOf(payload.conversation_id ?? payload.session_id);
    return (
      moment && { moment, conversation, cwd, actions: actionsOf(payload.tool_name, recordOf(payload.tool_input), cwd) }
    );
  },
  reply: ({ text }) => ({ additional_context: text }),
};
