import { resolve } from 'node:path';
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

function actionsOf(tool: unknown, input: Payload, cwd: string): Action[] {
  switch (tool) {
    case 'read_file':
      return readTool(cwd, input, 'file_path');
    case 'grep_search':
      return searchTool(cwd, input.pattern, input.dir_path, input.case_sensitive !== true);
    case 'write_file':
      return writeTool(cwd, input.file_path, input.content);
    case 'run_shell_command':
      return input.is_background ? [] : shellActions(input.command, resolve(cwd, textOf(input.dir_path)));
    default:
      return sextantTool(tool, input);
  }
}

export const gemini: Dialect = {
  host: 'gemini',
  recognises: ({ hook_event_name, timestamp, transcript_path }) =>
    /^(?:BeforeTool|AfterTool|PreCompress)$/.test(textOf(hook_event_name)) ||
    (timestamp !== undefined && (transcript_path === '' || /[/\\]chats[/\\]session-/.test(textOf(transcript_path)))),
  showsContext: ['after'],
  canReplace: true,
  read(payload): HookEvent | undefined {
    // It announces an automatic compression before every turn, whether or not one follows.
    const moment =
      payload.hook_event_name === 'PreCompress' && payload.trigger === 'manual'
        ? 'compacted'
        : momentOf({ SessionStart: 'start', BeforeTool: 'before', AfterTool: 'after' }, payload.hook_event_name);
    const cwd = folderOf(payload.cwd);
    const { llmContent, error } = recordOf(payload.tool_response);
    return (
      moment && {
        moment,
        conversation: textOf(payload.session_id),
        cwd,
        actions: error ? [] : actionsOf(payload.tool_name, recordOf(payload.tool_input), cwd),
        output: typeof llmContent === 'string' ? llmContent : JSON.stringify(llmContent),
        hasForgotten: payload.source === 'clear',
      }
    );
  },
  // After a call, a denial's reason takes the result's place.
  reply: (verdict, payload) =>
    verdict.kind === 'context' ? specificOutput(verdict, payload) : { decision: 'deny', reason: verdict.text },
};
