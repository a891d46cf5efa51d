import { DRY_RUN, EditResultShape, runEdit } from './kit/edits.ts';
import { proposalOf } from './kit/moves.ts';
import { FILE_ALIASES, required, symbolName, text } from './kit/parameters.ts';
import { symbolToEdit } from './kit/targets.ts';
import { defineTool } from './kit/tool.ts';

export const moveSymbol = defineTool({
  name: 'move_symbol',
  description: 'Move a top-level symbol to another file, new or existing. Updates every import and checks the result.',
  details:
    'The declaration takes its comments, decorators and overloads, and the imports that it needs. A move that would change a reference, add a type error or break at load time is refused. See [Moving](moving.md).',
  tier: 'heavy',
  effect: 'writes',
  isCore: true,
  parameters: {
    symbol: required(symbolName()),
    to: required(
      text('The file to move it to, from the root. It is created if need be.', {
        hint: 'File path',
        aliases: ['destination', 'to_file', 'target_file'],
      }),
    ),
    from: text('The file that it is in, if the name is not unique.', {
      aliases: ['file', 'from_file', 'source_file', ...FILE_ALIASES],
    }),
    dry_run: DRY_RUN,
  },
  positionals: ['symbol', 'to'],
  result: EditResultShape,
  async run({ symbol: typed, to: destination, from, dry_run }, call) {
    const { planSymbolMove } = await import('../refactor/move/move-symbol.ts');
    return runEdit(call, dry_run, async (bench) => {
      const symbol = symbolToEdit(call, bench.graph, typed, from);
      const move = await planSymbolMove(bench, symbol, destination);
      return proposalOf(bench, move, `${symbol.name} from ${symbol.file.path} to ${move.to}`);
    });
  },
});
