import * as z from 'zod/mini';
import { briefOn, type Traffic } from '../investigate/onboarding/module-brief.ts';
import { compareText, groupBy } from '../model/collections.ts';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import { clip, count } from '../model/text.ts';
import { directoryToRead } from './kit/directories.ts';
import { required, text } from './kit/parameters.ts';
import {
  EntryPointShape,
  type SiteResult,
  SiteShape,
  SymbolShape,
  toCalleeResult,
  toEntryPointResult,
  toSiteResult,
  toSymbolResult,
} from './kit/shapes.ts';
import { toolchainOf } from './kit/surroundings.ts';
import { emptyProject } from './kit/targets.ts';
import { entryPointLine, nameInId, pathLines, section, siteLines, symbolHeading } from './kit/text-forms.ts';
import { defineTool, NoAnswer } from './kit/tool.ts';

const FolderShape = z.object({ folder: z.string(), uses: z.number() });

const MAX_INBOUND = 30;

export const onboardModule = defineTool({
  name: 'onboard_module',
  description:
    "A newcomer's brief on one directory: entry points, most used exports, tests, who calls in and what it calls.",
  details:
    "`uses` counts proven uses of an export and its members from outside the directory. `inbound` and `outbound` have one site for each pair of user and target, the most varied first; in `outbound`, `id` and `name` are the target's. Unless `max_tokens` is given, `inbound` holds at most 30. `languages` gives the number of files in each. `test_files` are those inside, then those outside that use the directory. `dependencies` are the outside modules that it imports.",
  tier: 'heavy',
  effect: 'reads',
  isComposite: true,
  parameters: {
    directory: required(
      text('A folder, by its path or the end of it. `.` is the whole project.', {
        aliases: ['path', 'dir', 'folder', 'module'],
      }),
    ),
  },
  result: z.object({
    directory: z.string(),
    entry_points: z.array(EntryPointShape),
    exports: z.array(z.extend(SymbolShape, { uses: z.number(), public_api: z.boolean() })),
    languages: z.record(z.string(), z.number()),
    test_files: z.array(z.string()),
    inbound: z.array(SiteShape),
    outbound: z.array(SiteShape),
    inbound_folders: z.array(FolderShape),
    outbound_folders: z.array(FolderShape),
    dependencies: z.array(z.string()),
    toolchain: z.string(),
    totals: z.object({
      files: z.number(),
      lines: z.number(),
      entry_points: z.number(),
      exports: z.number(),
      test_files: z.number(),
      inbound: z.number(),
      outbound: z.number(),
    }),
  }),
  async run({ directory: typed }, call) {
    const graph = await call.graph({ precise: false });
    const directory = directoryToRead(call, graph, typed, 'onboard_module');
    const files = graph.index.files().filter(({ path }) => isWithin(path, directory));
    const brief = await briefOn(graph, files);
    if (brief.languages.length === 0)
      throw (
        emptyProject(graph) ??
        new NoAnswer('unsupported_language', `${directory} has no file in a language that Sextant parses.`)
      );
    const toolchain = await toolchainOf(
      call.project(),
      graph.index.file(directory) ? (ancestorsOf(directory)[0] ?? '') : directory,
    );
    const totals = {
      files: files.length,
      lines: brief.lines,
      entry_points: brief.entryPoints.length,
      exports: brief.exports.length,
      test_files: brief.testFiles.length,
      inbound: brief.inbound.sites.length,
      outbound: brief.outbound.sites.length,
    };
    // The default budget is a limit, and no reason to fill it with one more use of the same export.
    const examples = brief.inbound.sites.slice(0, call.given.max_tokens === undefined ? MAX_INBOUND : undefined);
    return (fit) => {
      const few = { weight: 0.5, first: 3 };
      const payload = {
        directory: directory || '.',
        entry_points: fit.take('entry points', brief.entryPoints, { weight: 0.4 }).map(toEntryPointResult),
        exports: fit
          .take('exports', brief.exports)
          .map(({ symbol, uses, isPublicApi }) => ({ ...toSymbolResult(symbol), uses, public_api: isPublicApi })),
        languages: Object.fromEntries(brief.languages),
        test_files: fit.take('test files', brief.testFiles, few),
        inbound: fit.take('inbound uses', examples, { weight: 0.5 }).map((site) => toSiteResult(graph, site)),
        outbound: fit
          .take('outbound uses', brief.outbound.sites, { weight: 0.7 })
          .map((site) => toCalleeResult(graph, site)),
        inbound_folders: fit.take('folders that use it', brief.inbound.folders, few),
        outbound_folders: fit.take('folders that it uses', brief.outbound.folders, few),
        dependencies: fit.take('dependencies', brief.dependencies, few),
        toolchain,
        totals,
      };
      const { entry_points, exports, test_files, inbound, outbound, dependencies } = payload;
      const languages = brief.languages.map(([name, inIt]) => `${name} ${inIt}`).join(', ');
      return {
        payload,
        text: [
          `${payload.directory}: ${count(files.length, 'file')} (${languages}), ${count(brief.lines, 'line')} of code.`,
          toolchain !== '' && `toolchain: ${toolchain}`,
          ...section('entry points', entry_points.length, totals.entry_points, entry_points.map(entryPointLine)),
          ...section(
            'exports, most used from outside first',
            exports.length,
            totals.exports,
            exports.map(
              (each) =>
                `${symbolHeading(each)}${each.uses > 0 ? ` [${count(each.uses, 'use')}]` : ''}${each.public_api ? ' [public]' : ''} ${clip(each.signature, 100)}`,
            ),
          ),
          ...folderLine('used from', payload.inbound_folders, brief.inbound),
          ...section('inbound', inbound.length, totals.inbound, siteLines(inbound.toSorted(byPlace))),
          directory !== '' && totals.inbound === 0 && 'No use from outside it is proven.',
          ...folderLine('uses', payload.outbound_folders, brief.outbound),
          ...section('outbound', outbound.length, totals.outbound, targetLines(outbound)),
          ...section('outside dependencies', dependencies.length, brief.dependencies.length, [dependencies.join(', ')]),
          ...section('test files', test_files.length, totals.test_files, pathLines(test_files)),
          totals.test_files === 0 && 'No test is in it or uses it directly.',
        ],
      };
    };
  },
});

function byPlace(a: SiteResult, b: SiteResult): number {
  return compareText(a.file_path, b.file_path) || a.line - b.line;
}

function folderLine(label: string, shown: Traffic['folders'], { folders }: Traffic): string[] {
  return section(label, shown.length, folders.length, [
    shown.map(({ folder, uses }) => `${folder} ${uses}`).join(', '),
  ]);
}

function targetLines(sites: readonly SiteResult[]): string[] {
  return [...groupBy(sites, ({ id }) => id.slice(0, id.indexOf('::')))].map(
    ([path, inFile]) => `${path}: ${[...new Set(inFile.map(({ id }) => nameInId(id)))].join(', ')}`,
  );
}
