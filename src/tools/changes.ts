import * as z from 'zod/mini';
import { untracedFiles } from '../investigate/changes/affected-tests.ts';
import { impactOfChanges } from '../investigate/changes/change-impact.ts';
import { type ChangedSymbol, changedSymbols } from '../investigate/changes/changed-symbols.ts';
import { testFilesOf } from '../investigate/impact.ts';
import { uniqueBy } from '../model/collections.ts';
import { count } from '../model/text.ts';
import { readScope } from '../workspace/git-changes.ts';
import { integer, PRECISE, text, withDefault } from './kit/parameters.ts';
import { CoverageShape, SiteShape, SymbolShape, toSiteResult, toSymbolResult } from './kit/shapes.ts';
import { ChangeShape, changeLines, runTestsStep, toChangeResult } from './kit/surroundings.ts';
import { coverageLine, pathLines, riskSections, section, siteLines, testLines } from './kit/text-forms.ts';
import { defineTool, NoAnswer } from './kit/tool.ts';

export const changes = defineTool({
  name: 'changes',
  description: 'The git diff as changed symbols, the callers that they affect, and the tests to run.',
  details:
    '`all` and `unstaged` include untracked files. `base:REF` compares the working tree with the commit where this branch left REF. `impacted` has one site for each affected symbol that did not itself change, and every line on which one uses a changed signature. It starts with any site that still names a deleted or renamed symbol or file, whose evidence is `dangling`. Code also counts when a name that it uses is now imported from elsewhere, or when an override that it called is gone. [Which tests are affected](project.md#affected-tests) has the rules for `tests_to_run`. `other_files` changed with no symbol to show for it.',
  tier: 'heavy',
  effect: 'reads',
  isComposite: true,
  parameters: {
    scope: withDefault(
      'all',
      text('`all`, `staged`, `unstaged` or `base:REF`.', { hint: 'all, staged, unstaged or base:REF' }),
    ),
    depth: withDefault(2, integer('How many references away to look for affected code.', 1, 6, { unlisted: true })),
    precise: { ...PRECISE, unlisted: true },
  },
  result: z.object({
    changed_symbols: z.array(ChangeShape),
    impacted: z.array(SiteShape),
    tests_to_run: z.array(SymbolShape),
    other_files: z.array(z.string()),
    unproven: z.array(SiteShape),
    totals: z.object({
      files: z.number(),
      changed_symbols: z.number(),
      impacted: z.number(),
      tests_to_run: z.number(),
    }),
    coverage: CoverageShape,
  }),
  async run({ scope: typed, depth, precise }, call) {
    const scope = readScope(typed.trim());
    const graph = await call.graph({ precise });
    const found = await changedSymbols(graph, call.engine.pool, scope);
    if (!found)
      throw new NoAnswer(
        'no_changes',
        `${graph.workspace.root} is not in a git repository, or git is not installed, so there is nothing to compare with.`,
      );
    if (found.files.length === 0)
      throw new NoAnswer(
        'no_changes',
        scope.kind === 'base'
          ? `Nothing differs from ${scope.ref}.`
          : `No ${scope.kind === 'all' ? 'uncommitted' : scope.kind} changes.`,
      );
    const impact = await impactOfChanges(graph, found, { depth });
    const changedKeys = new Set(found.symbols.map(({ symbol }) => symbol?.key));
    const redeclared = new Set(found.symbols.filter(hasNewSignature).map(({ symbol }) => symbol?.key));
    const reached = impact.steps.filter(({ from }) => !changedKeys.has(from) && !graph.index.symbol(from).isTest);
    const firsts = new Set(uniqueBy(reached, ({ from }) => from));
    // Any one use of a new signature may be the one that breaks, so none stands for the rest.
    const affected = uniqueBy(
      reached.filter((step) => firsts.has(step) || redeclared.has(step.origin.key)),
      ({ from, line }) => `${from} ${line}`,
    );
    const doubts = [...impact.maybeDangling, ...impact.unproven];
    const explained = new Set(found.symbols.map(({ shown }) => shown.path));
    const others = found.files.map(({ path }) => path).filter((path) => !explained.has(path));
    const totals = {
      files: found.files.length,
      changed_symbols: found.symbols.length,
      impacted: impact.dangling.length + affected.length,
      tests_to_run: impact.tests.length,
    };
    const untraced = untracedFiles(graph, found);
    const testFiles = testFilesOf(impact.tests);
    return (fit) => {
      const changed_symbols = fit.take('changed symbols', found.symbols).map(toChangeResult);
      const dangling = fit
        .take('dangling sites', impact.dangling)
        .map((site) => ({ ...toSiteResult(graph, { ...site, depth: 1 }), evidence: 'dangling' }));
      const impacted = fit.take('impacted', affected, { weight: 0.5 }).map((step) => toSiteResult(graph, step));
      const tests_to_run = fit.take('tests', impact.tests, { weight: 0.7 }).map(({ symbol }) => toSymbolResult(symbol));
      const other_files = fit.take('other files', others);
      const unproven = fit
        .take('unproven sites', doubts, { weight: 0.1, first: 0 })
        .map((site) => toSiteResult(graph, site));
      return {
        payload: {
          changed_symbols,
          impacted: [...dangling, ...impacted],
          tests_to_run,
          other_files,
          unproven,
          totals,
          coverage: impact.coverage,
        },
        text: [
          `${count(totals.changed_symbols, 'symbol')} changed in ${count(totals.files, 'file')}.`,
          ...changeLines(changed_symbols),
          ...section('other files', other_files.length, others.length, pathLines(other_files)),
          ...section('BROKEN, still naming what is gone', dangling.length, impact.dangling.length, siteLines(dangling)),
          ...riskSections('impacted', impacted, affected),
          ...section('tests to run', tests_to_run.length, impact.tests.length, testLines(tests_to_run)),
          impact.tests.length === 0 && 'No test is proven to reach these changes.',
          untraced.length > 0 &&
            `References cannot show which tests depend on ${untraced.length > 3 ? `the ${untraced.length} files that are not code` : untraced.join(', ')}.`,
          ...section('unproven sites', unproven.length, doubts.length, siteLines(unproven)),
          coverageLine(impact.coverage),
        ],
        nextSteps: [
          scope.kind === 'all' && testFiles.length > 0
            ? { tool: 'project', args: { action: 'test', affected: true }, why: 'runs these tests' }
            : runTestsStep(testFiles),
        ],
      };
    };
  },
});

function hasNewSignature({ before, after }: ChangedSymbol): boolean {
  return before !== undefined && after !== undefined && before.draft.signature !== after.draft.signature;
}
