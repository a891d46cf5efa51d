// The project as a draft would leave it, parsed and ready to link, with nothing written.
import type { Graph } from '../../graph/graph.ts';
import type { ExtractionPool } from '../../indexer/extraction-pool.ts';
import { linkSourceOf, pathsOf, rulesOf } from '../../indexer/link-source.ts';
import { languageOf } from '../../languages/registry.ts';
import { keysOfListChange, textKey } from '../../link/keys.ts';
import { FamilyLinker } from '../../link/linker.ts';
import { type LinkSource, PathIndex } from '../../link/project-view.ts';
import { changedKeys } from '../../link/surface.ts';
import { append, getOrAdd } from '../../model/collections.ts';
import { refusal } from '../../model/edit-plan.ts';
import type { Facts } from '../../model/facts.ts';
import { Lines } from '../../model/lines.ts';
import type { LinkRules } from '../../model/linking.ts';
import { describeSkip } from '../../model/skipping.ts';
import { askersOf } from '../../store/askers.ts';
import { unpackFacts } from '../../store/blobs.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { Draft } from './draft.ts';

interface Parsed {
  facts: Facts;
  rules: LinkRules | undefined;
  provided: number[];
}

export class DraftedProject {
  private readonly texts: Map<string, string | null>;
  private readonly paths: Set<string>;
  private readonly source: LinkSource;
  private readonly linkers = new Map<LinkRules, FamilyLinker>();
  private readonly lineTables = new Map<string, Lines>();

  static async of(graph: Graph, pool: ExtractionPool, draft: Draft): Promise<DraftedProject> {
    const parsed = new Map<string, Parsed>();
    await Promise.all(
      draft.files.map(async ({ from, to: path, after: text }) => {
        const language =
          languageOf(path ?? '')?.name ?? (from === path ? graph.index.file(from ?? '')?.language : undefined);
        if (path === undefined || text === undefined || language === undefined) return;
        const result = await pool.extract({ path, language, text });
        if ('skip' in result)
          throw refusal('syntax_error', `${path} could not be parsed after the edit: ${describeSkip(result.skip)}.`);
        parsed.set(path, { facts: unpackFacts(result.facts), rules: rulesOf({ language }), provided: result.provided });
      }),
    );
    return new DraftedProject(graph, draft, parsed);
  }

  private constructor(
    readonly graph: Graph,
    readonly draft: Draft,
    readonly parsed: ReadonlyMap<string, Parsed>,
  ) {
    const stored = linkSourceOf(graph.index.contents);
    const texts = draft.texts();
    const providers = new Map<number, string[]>();
    for (const [path, { provided }] of parsed) for (const key of provided) append(providers, key, path);
    this.texts = texts;
    this.paths = pathsOf(graph.index.catalog);
    for (const { from } of draft.files) this.paths.delete(from ?? '');
    for (const { to } of draft.files) if (to !== undefined) this.paths.add(to);
    this.source = {
      paths: new PathIndex(this.paths),
      facts: (path, rules) =>
        texts.has(path)
          ? parsed.get(path)?.rules === rules
            ? parsed.get(path)?.facts
            : undefined
          : stored.facts(path, rules),
      prelude: stored.prelude,
      text: (path) => (texts.has(path) ? (texts.get(path) ?? undefined) : stored.text(path)),
      providers: (key) => [...stored.providers(key).filter((path) => !texts.has(path)), ...(providers.get(key) ?? [])],
    };
  }

  linkerFor(path: string): FamilyLinker | undefined {
    const rules = this.parsed.has(path)
      ? this.parsed.get(path)?.rules
      : rulesOf({ language: this.graph.index.file(path)?.language });
    return rules && getOrAdd(this.linkers, rules, () => new FamilyLinker(rules, this.source));
  }

  lines(path: string): Lines {
    return getOrAdd(this.lineTables, path, () => new Lines(this.source.text(path) ?? ''));
  }

  /** The files, as they are now, whose bindings the draft could change: those that it edits, then their dependants. */
  affectedFiles(): IndexedFile[] {
    const { index } = this.graph;
    const questions = new Set(keysOfListChange(pathsOf(index.catalog), this.paths));
    for (const path of this.texts.keys()) {
      const [old, now] = [index.file(path), this.parsed.get(path)];
      const rules = now?.rules ?? (old && rulesOf(old));
      questions.add(textKey(path));
      for (const key of rules ? changedKeys(rules, path, old && index.contents.facts(old), now?.facts) : [])
        questions.add(key);
    }
    const edited = this.draft.files.flatMap(({ from }) => index.file(from ?? '') ?? []);
    return [...new Set([...edited, ...askersOf(index.database, index.catalog, questions)])].filter(isParsed);
  }
}
