import type { Dialect } from '../event.ts';
import { shellActions } from '../shell.ts';
import { claudeEvent } from './claude.ts';
import { folderOf, sextantTool, specificOutput, textOf } from './fields.ts';

/** It can replace a result only with a failure, which would abort the model's script. */
export const codex: Dialect = {
  host: 'codex',
  recognises: ({ turn_id, transcript_path }) =>
    turn_id !== undefined || transcript_path === null || /[/\\]rollout-[^/\\]*$/.test(textOf(transcript_path)),
  showsContext: ['before', 'after'],
  canReplace: false,
  read: (payload) =>
    claudeEvent(payload, (input, cwd) =>
      payload.tool_name === 'Bash'
        ? shellActions(input.command, folderOf(input.workdir, cwd))
        : sextantTool(payload.tool_name, input),
    ),
  reply: specificOutput,
};
