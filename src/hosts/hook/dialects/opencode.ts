// opencode's hooks are plugins, so this payload is Sextant's own, sent by the plugin that `init` writes.
import { resolve } from 'node:path';
import type { Action, Dialect, HookEvent, Payload } from '../event.ts';
import { shellActions } from '../shell.ts';
import { folderOf, momentOf, readTool, recordOf, searchTool, sextantTool, textOf, writeTool } from './fields.ts';

function actionsOf(tool: unknown, input: Payload, cwd: string): Action[] {
  switch (tool) {
    case 'read':
      return readTool(cwd, input, 'filePath');
    case 'grep':
      return searchTool(cwd, input.pattern, input.path, false);
    case 'write':
      return writeTool(cwd, input.filePath, input.content);
    case 'bash':
      return shellActions(input.command, resolve(cwd, textOf(input.workdir)));
    default:
      return sextantTool(tool, input);
  }
}

export const opencode: Dialect = {
  host: 'opencode',
  recognises: ({ host }) => host === 'opencode',
  showsContext: ['after'],
  canReplace: true,
  read(payload): HookEvent | undefined {
    const moment = momentOf(
      { start: 'start', compacted: 'compacted', before: 'before', after: 'after' },
      payload.event,
    );
    const cwd = folderOf(payload.cwd);
    return (
      moment && {
        moment,
        conversation: textOf(payload.session_id),
        cwd,
        actions: actionsOf(payload.tool, recordOf(payload.args), cwd),
        output: textOf(payload.output) || undefined,
        // The plugin asks once in each run, and the guide that it was given before is not in the history.
        hasForgotten: true,
      }
    );
  },
  reply: ({ kind, text }) => ({ [kind === 'replace' ? 'output' : kind]: text }),
};
