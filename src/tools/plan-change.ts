import { EntryPoints } from '../graph/entry-points.ts';
import type { Graph } from '../graph/graph.ts';
import type { Step } from '../graph/trace.ts';
import { planChange as plan } from '../investigate/change-plan.ts';
import { readRecords } from '../investigate/decisions/records.ts';
import { relatedRecords } from '../investigate/decisions/related.ts';
import { testFilesOf } from '../investigate/impact.ts';
import { notice } from '../model/notice.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { IN_FILE, integer, PRECISE, required, symbolName, withDefault } from './kit/parameters.ts';
import { toSiteResult, toSymbolResult } from './kit/shapes.ts';
import { runTestsStep, toChangeResult, toRelatedResult, uncommittedAmong } from './kit/surroundings.ts';
import { symbolToRead, whyUnreferenced } from './kit/targets.ts';
import { defineTool } from './kit/tool.ts';
import { PlanShape } from './plan-change/result.ts';
import { planLines } from './plan-change/show.ts';

/** A radius with this many direct users, or this many files, is worth a warning. */
const LARGE = { users: 25, files: 15 };

export const planChange = defineTool({
  name: 'plan_change',
  description:
    'Before editing a symbol or file: what would break. Callers by risk, implementers, other packages, and the tests that reach it.',
  details:
    "For a type or a file, the radius includes its members' users. `callers` has every use but imports; the files that only import or re-export the target are in `importers`. A package is a manifest's folder in TypeScript, JavaScript and Rust, and a folder elsewhere. `changes` is uncommitted work inside the radius. Warnings: `large_radius`, `public_api`.",
  tier: 'heavy',
  effect: 'reads',
  isCore: true,
  isComposite: true,
  parameters: {
    target: required(symbolName('A symbol, named in any way, or a file.')),
    depth: withDefault(2, integer('How many references away to look.', 1, 6)),
    file: IN_FILE,
    precise: { ...PRECISE, unlisted: true },
  },
  result: PlanShape,
  async run({ target: typed, depth, file, precise }, call) {
    const graph = await call.graph({ precise });
    const target = symbolToRead(call, graph, typed, file);
    const found = await plan(graph, target, depth);
    const { steps, implementers, importers, overrides, crossPackage, unproven, coverage } = found;
    const uncommitted = await uncommittedAmong(call, graph, [
      ...found.parts,
      ...implementers,
      ...steps.map(({ from }) => graph.index.symbol(from)),
    ]);
    const related_adrs = relatedRecords(readRecords(graph), [target]).map(toRelatedResult);
    const direct = steps.filter((step) => step.depth === 1);
    const testFiles = testFilesOf(found.tests);
    const totals = {
      callers: steps.length,
      direct_callers: direct.length,
      files: new Set(direct.map((step) => step.file)).size,
      cross_package: crossPackage.length,
      test_files: testFiles.length,
    };
    if (isLarge(graph, direct))
      call.warn(
        notice(
          'large_radius',
          'The radius is large. Prefer a change that keeps the present signature working.',
          totals,
        ),
      );
    await warnIfPublic(graph, target);
    const near = unproven.filter((site) => site.depth === 1);
    const far = unproven.filter((site) => site.depth > 1);
    const isEmpty = steps.length + implementers.length + importers.length === 0;
    return (fit) => {
      const blast_radius = {
        callers: fit.take('callers', steps).map((step) => toSiteResult(graph, step)),
        implementers: fit.take('implementers', implementers, { weight: 0.4 }).map(toSymbolResult),
        overrides: fit.take('overridden members', overrides, { weight: 0.2 }).map(toSymbolResult),
        importers: fit.take('importers', importers, { weight: 0.4 }),
        cross_package: fit
          .take('users in other packages', crossPackage, { weight: 0.4 })
          .map(({ symbol, folder }) => ({ ...toSymbolResult(symbol), package: folder || '.' })),
        test_files: fit.take('test files', testFiles, { weight: 0.5 }),
        unproven: [
          ...fit.take('unproven sites', near, { weight: 0.2 }),
          ...fit.take('deeper unproven sites', far, { weight: 0.2, isExtra: true }),
        ].map((site) => toSiteResult(graph, site)),
      };
      const changes = fit.take('uncommitted changes', uncommitted, { weight: 0.4 }).map(toChangeResult);
      const payload = { target: toSymbolResult(target), blast_radius, changes, related_adrs, totals, coverage };
      return {
        payload,
        text: planLines(payload, found, uncommitted.length),
        emptyReason: isEmpty ? whyUnreferenced(target, coverage) : undefined,
        nextSteps: [runTestsStep(testFiles)],
      };
    };
  },
});

function isLarge({ index }: Graph, direct: readonly Step[]): boolean {
  const production = direct.filter(({ from }) => !index.symbol(from).isTest);
  return production.length >= LARGE.users || new Set(production.map((step) => step.file)).size >= LARGE.files;
}

async function warnIfPublic(graph: Graph, target: IndexedSymbol): Promise<void> {
  const api = (await EntryPoints.load(graph)).publicApi(target);
  if (!api) return;
  const message = `${target.name} ${api.isAssumed ? 'may be' : 'is'} public API (${api.reason}), so it may have users outside this project.`;
  graph.warn(notice('public_api', message, { id: target.id, reason: api.reason, assumed: api.isAssumed ?? false }));
}
