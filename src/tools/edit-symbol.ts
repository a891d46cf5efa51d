import { DRY_RUN, EditResultShape, runEdit } from './kit/edits.ts';
import { choice, IN_FILE, required, symbolName, text } from './kit/parameters.ts';
import { symbolToEdit } from './kit/targets.ts';
import { defineTool } from './kit/tool.ts';
import { missingArgument } from './runtime/arguments.ts';

const VERBS = {
  replace: ['Replaced', 'Would replace'],
  insert_before: ['Inserted before', 'Would insert before'],
  insert_after: ['Inserted after', 'Would insert after'],
  delete: ['Deleted', 'Would delete'],
} as const;

export const editSymbol = defineTool({
  name: 'edit_symbol',
  description: 'Replace or delete a symbol by name, or insert code beside it. Indents it and reports new type errors.',
  details:
    "`replace` keeps the symbol's leading comment unless `source` starts with one. `delete` takes the comment too, and refuses while any reference or unproven site remains. A syntax error is refused. New type errors and broken references are listed in `problems`, and the edit stands. See [Editing](editing.md).",
  tier: 'heavy',
  effect: 'writes',
  parameters: {
    symbol: required(symbolName()),
    action: required(choice('What to do.', ['replace', 'insert_before', 'insert_after', 'delete'])),
    source: text('The whole new declaration, at any indentation.', { aliases: ['code', 'content', 'body'] }),
    dry_run: DRY_RUN,
    file: IN_FILE,
  },
  positionals: ['symbol', 'action'],
  result: EditResultShape,
  async run({ symbol: typed, action, source = '', dry_run, file }, call) {
    if (action !== 'delete' && source.trim() === '') throw missingArgument(`edit_symbol ${action}`, '`source`');
    const { droppedDecorators, planSymbolEdit } = await import('../refactor/symbol-edit.ts');
    const { unseenUsersOf } = await import('../refactor/unseen-users.ts');
    return runEdit(call, dry_run, async (bench) => {
      const symbol = symbolToEdit(call, bench.graph, typed, file);
      await planSymbolEdit(bench, symbol, action, source);
      // A new body can change an inferred type, which the linker may not follow.
      const alsoCheck =
        action === 'replace' ? bench.graph.index.referencesTo(symbol.key).map((site) => site.file.path) : [];
      const claims = action === 'replace' ? droppedDecorators(bench, symbol, source) : [];
      const manualSteps = action === 'delete' ? await unseenUsersOf(bench.graph, symbol) : [];
      return {
        verbs: [...VERBS[action]],
        subject: symbol.qualifiedName,
        onBreakage: 'report',
        alsoCheck,
        manualSteps,
        claims,
      };
    });
  },
});
