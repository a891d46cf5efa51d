import { count } from '../model/text.ts';
import { changeToUndo, reverseOf } from '../refactor/undo.ts';
import { EditResultShape, editAnswer, exclusively, write } from './kit/edits.ts';
import { text } from './kit/parameters.ts';
import { defineTool } from './kit/tool.ts';

export const undo = defineTool({
  name: 'undo',
  description: 'Undo a rename, move or edit, byte for byte. Refuses if a file has changed since.',
  details: 'An undo has a `change_id` of its own, and undoing that redoes the edit.',
  tier: 'standard',
  effect: 'writes',
  parameters: {
    change_id: text("By default this connection's latest edit; on the command line, the project's latest.", {
      aliases: ['id'],
    }),
  },
  result: EditResultShape,
  run({ change_id }, call) {
    const { record, journal } = call.project();
    return exclusively(call, async () => {
      const change = changeToUndo(journal, change_id, call.connection);
      const writes = reverseOf(record.root, journal, change);
      const files = count(writes.length, 'file');
      return editAnswer({
        status: 'applied',
        summary: `Undid ${change.id} (${change.summary}): ${files} restored byte for byte.`,
        change_id: (await write(call, writes, `Undid ${change.id}`, change)).id,
        files_changed: writes.map(({ path }) => path),
        edits: writes.length,
        checks: [{ name: 'unchanged', status: 'passed', detail: `${files} still held what the edit wrote` }],
        remaining: [],
        problems: [],
      });
    });
  },
});
