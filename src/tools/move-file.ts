import { DRY_RUN, EditResultShape, runEdit } from './kit/edits.ts';
import { proposalOf } from './kit/moves.ts';
import { FILE_ALIASES, required, text } from './kit/parameters.ts';
import { defineTool } from './kit/tool.ts';

export const moveFile = defineTool({
  name: 'move_file',
  description: 'Move or rename a file or folder, updating the imports into and out of it.',
  details:
    'If `to` is an existing folder or ends in a slash, `from` goes into it. `remaining` lists the lines that still spell the old path, as in a manifest or a script. See [Moving](moving.md).',
  tier: 'heavy',
  effect: 'writes',
  parameters: {
    from: required(
      text('The file or folder, from the root.', { aliases: ['file', 'source', 'old_path', ...FILE_ALIASES] }),
    ),
    to: required(text('Its new path.', { aliases: ['destination', 'target', 'new_path'] })),
    dry_run: DRY_RUN,
  },
  positionals: ['from', 'to'],
  result: EditResultShape,
  async run({ from: source, to: destination, dry_run }, call) {
    const { planFileMove } = await import('../refactor/move/move-file.ts');
    return runEdit(call, dry_run, async (bench) => {
      const move = await planFileMove(bench, source, destination);
      return proposalOf(bench, move, `${move.from} to ${move.to}`);
    });
  },
});
