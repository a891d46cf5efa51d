import * as z from 'zod/mini';
import { EntryPoints } from '../graph/entry-points.ts';
import { planChange as plan } from '../investigate/change-plan.ts';
import { readRecords } from '../investigate/decisions/records.ts';
import { relatedRecords } from '../investigate/decisions/related.ts';
import { testFilesOf } from '../investigate/impact.ts';
import { groupBy } from '../model/collections.ts';
import { notice } from '../model/notice.ts';
import { clip, count } from '../model/text.ts';
import { IN_FILE, integer, PRECISE, required, symbolName, withDefault } from './kit/parameters.ts';
import { CoverageShape, SiteShape, SymbolShape, toSiteResult, toSymbolResult } from './kit/shapes.ts';
import {
  ChangeShape,
  changeLines,
  RecordShape,
  recordLine,
  runTestsStep,
  toChangeResult,
  toRelatedResult,
  uncommittedAmong,
} from './kit/surroundings.ts';
import { symbolToRead, whyUnreferenced } from './kit/targets.ts';
import {
  coverageLine,
  nameInId,
  pathLines,
  riskSections,
  section,
  siteLines,
  symbolHeading,
  symbolLine,
} from './kit/text-forms.ts';
import { defineTool } from './kit/tool.ts';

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
  result: z.object({
    target: z.nullable(SymbolShape),
    blast_radius: z.object({
      callers: z.array(SiteShape),
      implementers: z.array(SymbolShape),
      overrides: z.array(SymbolShape),
      importers: z.array(z.string()),
      cross_package: z.array(z.extend(SymbolShape, { package: z.string() })),
      test_files: z.array(z.string()),
      unproven: z.array(SiteShape),
    }),
    changes: z.array(ChangeShape),
    related_adrs: z.array(RecordShape),
    totals: z.object({
      callers: z.number(),
      direct_callers: z.number(),
      files: z.number(),
      cross_package: z.number(),
      test_files: z.number(),
    }),
    coverage: CoverageShape,
  }),
  async run({ target: typed, depth, file, precise }, call) {
    const graph = await call.graph({ precise });
    const target = symbolToRead(call, graph, typed, file);
    const found = await plan(graph, target, depth);
    const { steps, implementers, overrides, crossPackage, unproven, coverage } = found;
    const uncommitted = await uncommittedAmong(call, graph, [
      ...found.parts,
      ...implementers,
      ...steps.map(({ from }) => graph.index.symbol(from)),
    ]);
    const related_adrs = relatedRecords(readRecords(graph), [target]).map(toRelatedResult);
    const direct = steps.filter((step) => step.depth === 1);
    const usingFiles = new Set(direct.map((step) => step.file.path));
    const importers = [...new Set(found.imports.map((site) => site.file.path))].filter((path) => !usingFiles.has(path));
    const testFiles = testFilesOf(found.tests);
    const totals = {
      callers: steps.length,
      direct_callers: direct.length,
      files: usingFiles.size,
      cross_package: crossPackage.length,
      test_files: testFiles.length,
    };
    const production = direct.filter((step) => !step.file.isTest);
    if (production.length >= LARGE.users || new Set(production.map((step) => step.file)).size >= LARGE.files) {
      call.warn(
        notice(
          'large_radius',
          'The radius is large. Prefer a change that keeps the present signature working.',
          totals,
        ),
      );
    }
    const api = (await EntryPoints.load(graph)).publicApi(target);
    if (api) {
      const message = `${target.name} ${api.isAssumed ? 'may be' : 'is'} public API (${api.reason}), so it may have users outside this project.`;
      call.warn(notice('public_api', message, { id: target.id, reason: api.reason, assumed: api.isAssumed ?? false }));
    }
    const packages = [...groupBy(crossPackage, ({ folder }) => folder)];
    const doubts = {
      near: unproven.filter((site) => site.depth === 1),
      far: unproven.filter((site) => site.depth > 1),
    };
    const farNames = [...new Set(doubts.far.map(({ origin }) => origin.qualifiedName))];
    const isEmpty = steps.length + implementers.length + importers.length === 0;
    return (fit) => {
      const nearDoubts = fit
        .take('unproven sites', doubts.near, { weight: 0.2 })
        .map((site) => toSiteResult(graph, site));
      const radius = {
        callers: fit.take('callers', steps).map((step) => toSiteResult(graph, step)),
        implementers: fit.take('implementers', implementers, { weight: 0.4 }).map(toSymbolResult),
        overrides: fit.take('overridden members', overrides, { weight: 0.2 }).map(toSymbolResult),
        importers: fit.take('importers', importers, { weight: 0.4 }),
        cross_package: fit
          .take('users in other packages', crossPackage, { weight: 0.4 })
          .map(({ symbol, folder }) => ({ ...toSymbolResult(symbol), package: folder || '.' })),
        test_files: fit.take('test files', testFiles, { weight: 0.5 }),
        unproven: [
          ...nearDoubts,
          ...fit
            .take('deeper unproven sites', doubts.far, { weight: 0.2, isExtra: true })
            .map((site) => toSiteResult(graph, site)),
        ],
      };
      const changes = fit.take('uncommitted changes', uncommitted, { weight: 0.4 }).map(toChangeResult);
      const elsewhere = [...groupBy(radius.cross_package, (symbol) => symbol.package)].map(
        ([folder, users]) =>
          `${folder}: ${users.map(({ id, name }) => (nameInId(id).startsWith('<') ? name : nameInId(id))).join(', ')}`,
      );
      return {
        payload: { target: toSymbolResult(target), blast_radius: radius, changes, related_adrs, totals, coverage },
        text: [
          symbolLine(toSymbolResult(target)),
          direct.length > 0
            ? `${count(direct.length, 'direct use')} in ${count(usingFiles.size, 'file')}${packages.length > 0 ? `; the radius reaches ${count(packages.length, 'other package')}` : ''}.`
            : coverage.complete
              ? 'Nothing in the project uses it.'
              : 'No use is proven, but some sites are unproven.',
          ...section(
            'must keep the contract of',
            radius.overrides.length,
            overrides.length,
            radius.overrides.map(symbolLine),
          ),
          ...section(
            'overridden or implemented by',
            radius.implementers.length,
            implementers.length,
            radius.implementers.map(symbolHeading),
          ),
          ...riskSections('callers', radius.callers, steps),
          ...section(
            'only imported or re-exported by',
            radius.importers.length,
            importers.length,
            pathLines(radius.importers),
          ),
          ...section('in other packages', radius.cross_package.length, crossPackage.length, elsewhere),
          ...section(
            'test files, nearest first',
            radius.test_files.length,
            testFiles.length,
            pathLines(radius.test_files),
          ),
          testFiles.length === 0 && 'No test is proven to reach it.',
          ...section('uncommitted work in the radius', changes.length, uncommitted.length, changeLines(changes)),
          ...section('decision records', related_adrs.length, related_adrs.length, related_adrs.map(recordLine)),
          ...section('unproven, may be callers', nearDoubts.length, doubts.near.length, siteLines(nearDoubts)),
          doubts.far.length > 0 &&
            `${coverage.unproven === doubts.far.length ? 'Every direct use is proven. ' : ''}Further out, ${count(doubts.far.length, 'unproven site')} may use ${clip(farNames.join(', '), 200)}.`,
          coverageLine(coverage),
        ],
        emptyReason: isEmpty ? whyUnreferenced(target, coverage) : undefined,
        nextSteps: [runTestsStep(testFiles)],
      };
    };
  },
});
