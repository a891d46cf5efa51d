import type { Place } from '../model/compiling.ts';
import { count, wholeWord } from '../model/text.ts';
import type { Workbench } from '../refactor/engine/verify.ts';
import type { PlannedRename } from '../refactor/rename/outcome.ts';
import { DRY_RUN, EditResultShape, type Proposal, runEdit } from './kit/edits.ts';
import { proposalOf } from './kit/moves.ts';
import { FILE_ALIASES, required, symbolName, text } from './kit/parameters.ts';
import { excerpt } from './kit/shapes.ts';
import { symbolToEdit } from './kit/targets.ts';
import { defineTool } from './kit/tool.ts';

/** Each round costs a type check, and may bring in more members that must match. */
const MAX_ROUNDS = 5;

export const renameSymbol = defineTool({
  name: 'rename_symbol',
  description:
    'Rename a symbol or local everywhere, with its overrides and imports, instead of grep and many edits. Type-checked, all or nothing.',
  details:
    'Name a local or a parameter as `function.name`, as `path:line:column`, or by its name with `file`. Comments, strings and config are not edited; those that still have the old name are listed in `remaining`. A rename that would change what the code means, or add an error, is refused. See [Renaming](renaming.md).',
  tier: 'heavy',
  effect: 'writes',
  isCore: true,
  loadsUpFront: true,
  parameters: {
    symbol: required(symbolName()),
    newName: required(text('The new name alone.', { aliases: ['to', 'new'] })),
    file: text('Its file, or `path:line`, if the name is not unique.', { aliases: FILE_ALIASES }),
    dry_run: DRY_RUN,
  },
  positionals: ['symbol', 'newName'],
  result: EditResultShape,
  async run({ symbol: typed, newName, file, dry_run }, call) {
    const { conformersIn, locate, planLocalRename, planModuleRename, planSymbolRename } = await import(
      '../refactor/rename/index.ts'
    );
    const conformers: Place[] = [];
    let rounds = 0;
    return runEdit(call, dry_run, async (bench) => {
      const found = (await locate(bench, typed.trim(), file)) ?? {
        symbol: symbolToEdit(call, bench.graph, typed, file),
      };
      call.progress('Finding every use');
      const move = await planModuleRename(bench, found, newName.trim());
      if (move)
        return { ...(await proposalOf(bench, move, `${move.from} to ${move.to}`)), verbs: ['Renamed', 'Would rename'] };
      const planned =
        'symbol' in found
          ? await planSymbolRename(bench, found.symbol, newName.trim(), conformers)
          : await planLocalRename(bench, found.name, found.candidates, newName.trim());
      const learn: Proposal['learn'] = async (errors) => {
        const more = ++rounds < MAX_ROUNDS ? await conformersIn(bench.graph, planned, errors) : [];
        conformers.push(...more);
        return more.length > 0;
      };
      return { ...(await proposalFor(bench, planned, dry_run)), learn };
    });
  },
});

async function proposalFor({ graph, plan }: Workbench, planned: PlannedRename, isDryRun: boolean): Promise<Proposal> {
  const { filesNamingBoth, fillPlan, leftoversOf } = await import('../refactor/rename/index.ts');
  fillPlan(graph, plan, planned);
  const { rename, family, moves, leftOut = [], unproven, doubts } = planned;
  const { oldName, newName } = rename;
  const [subject = oldName, ...relatives] = new Set(
    family
      .filter(({ kind }) => (kind === 'Method') === (family[0]?.kind === 'Method'))
      .map((each) => each.qualifiedName),
  );
  const more = relatives.length > 3 ? ` and ${relatives.length - 3} more` : '';
  const sites = unproven.map(({ file, start }) => `${file.path}:${graph.index.lines(file).lineAt(start)}`);
  const manualSteps = [
    ...[...new Set(sites)].map((place) => `Rename ${oldName} at ${place} if it means ${subject}.`),
    ...leftOut.map((path) => `Regenerate or edit ${path}: it uses ${subject}, but is ignored or not indexed.`),
    ...doubts,
  ];
  const hasNamesakes = graph.index
    .symbolsNamed(oldName)
    .some(
      ({ key, name, file }) => name === oldName && file.corpus === 'code' && !family.some((own) => own.key === key),
    );
  return {
    verbs: ['Renamed', 'Would rename'],
    subject: `${subject} to ${newName}`,
    claims: [
      ...(relatives.length > 0 ? [`That includes ${relatives.slice(0, 3).join(', ')}${more}.`] : []),
      ...moves.map(({ from, to }) => `${from} ${isDryRun ? 'would become' : 'is now'} ${to}.`),
      ...(unproven.length > 0
        ? [`Left alone: ${count(unproven.length, 'site')} that even the compiler cannot settle.`]
        : []),
      ...(manualSteps.length === 0 ? [`No references to the old name ${isDryRun ? 'would ' : ''}remain.`] : []),
    ],
    manualSteps,
    sharedName: hasNamesakes ? oldName : undefined,
    onBreakage: 'refuse',
    alsoCheck: [...unproven.map(({ file }) => file.path), ...(await filesNamingBoth(graph, family, oldName))],
    reword: (message) => message.replace(wholeWord(oldName), () => newName),
    remaining: async (draft) =>
      (await leftoversOf(graph, planned, draft)).map(({ path, text, ...place }) => ({
        ...place,
        file_path: path,
        text: excerpt(text, place.column),
      })),
  };
}
