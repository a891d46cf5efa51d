// Renames a project symbol. The compiler and the graph each give edits, and each makes up for the other's blind spots.
import { Accounting, questionAt } from '../../graph/accounting.ts';
import { overriddenBy } from '../../graph/hierarchy.ts';
import { isFileModule, ownerOf } from '../../graph/symbols.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { append, at, uniqueBy } from '../../model/collections.ts';
import type { Place, Renaming, Replacement } from '../../model/compiling.ts';
import { EditPlan, refusal } from '../../model/edit-plan.ts';
import { Flag } from '../../model/facts.ts';
import type { Notice } from '../../model/notice.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import { count } from '../../model/text.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { keepsTargets, refusalOver, type Workbench } from '../engine/verify.ts';
import { covers, heed, wordEdits } from './compiler-edits.ts';
import { checkContracts, externalMember, externalSupertypes, unseenBy } from './contracts.ts';
import { conversionDoubts } from './data-keys.ts';
import { familyOf, isMember } from './family.ts';
import { findingAt, graphEdits, provenSites, type Site, siteOf } from './graph-edits.ts';
import { lookupDoubts } from './lookups.ts';
import { sitesInMacros } from './macro-bodies.ts';
import { unreachableIn } from './namespaces.ts';
import { optionalMemberDoubts } from './optional-members.ts';
import { checkNewName, fillPlan, type PlannedRename, renameOf } from './outcome.ts';
import { refuseCaptures, spelledOut } from './unrecorded.ts';

export async function planSymbolRename(
  bench: Workbench,
  named: IndexedSymbol,
  newName: string,
  conformers: readonly Place[] = [],
): Promise<PlannedRename> {
  if (isFileModule(named)) throw refusal('not_a_symbol', `${named.file.path} is a file. To rename it, use move_file.`);
  const owner = ownerOf(bench.graph.index, named);
  const symbol = named.flags & Flag.Constructor && owner?.name === named.name ? owner : named;
  return new SymbolRename(bench, await renameRulesFor(symbol.file.language), symbol, newName).plan(conformers);
}

class SymbolRename {
  private readonly rename: Rename;
  private readonly accounting: Accounting;
  private readonly family = new Map<number, IndexedSymbol>();
  /** Members whose name a type outside the project may also declare. */
  private readonly exposed: IndexedSymbol[] = [];
  private readonly asked = new Set<IndexedSymbol>();
  private readonly compiled = new Map<string, Replacement[]>();
  private readonly moves: Renaming['moves'] = [];
  private readonly leftOut = new Set<string>();
  private compiler: string | undefined;
  private problem: Notice | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly rules: RenameRules | undefined,
    private readonly symbol: IndexedSymbol,
    newName: string,
  ) {
    this.rename = renameOf(bench.graph, symbol, newName);
    this.accounting = new Accounting(bench.graph);
  }

  /** `conformers` declare members that must keep the same name, though nothing ties them to the symbol. */
  async plan(conformers: readonly Place[]): Promise<PlannedRename> {
    const { bench, rules, rename, accounting } = this;
    const { graph } = bench;
    const waiting = [...conformers];
    this.adopt([this.symbol]);
    for (let known = 0; known < this.family.size; ) {
      known = this.family.size;
      const users = provenSites(graph, accounting, this.members).map(({ file }) => file.path);
      checkNewName(rules, rename, users);
      await this.askCompiler();
      for (const place of waiting.splice(0)) await this.include(place);
      await accounting.settle(this.doubts(), true);
      this.adopt(this.strangers());
    }
    const family = this.members;
    await accounting.allowForUnreadFiles(family);
    const proven = [...provenSites(graph, accounting, family), ...sitesInMacros(graph, rules, family)];
    const { edits, unplaced } = graphEdits(graph, rules, proven, rename);
    // Where one side of a shorthand is proven to be the symbol, the other side is something else.
    const isUnreachable = unreachableIn(graph, rules, family);
    const open = this.doubts()
      .flatMap((site) => (accounting.settlementOf(site) || isUnreachable(site) ? [] : siteOf(graph, site)))
      .filter(({ file, start }) => !proven.some((site) => site.file === file && site.start === start));
    const unproven = [...open, ...unplaced].filter(({ file, start }) => !this.isCompiled(file.path, start));
    const unread = accounting.coverage(0).unproven;
    if (this.compiler === undefined) this.requireCompleteGraph(unproven, unread);
    else if (this.problem && this.problem.code !== 'compiler_declined') graph.warn(this.problem);

    const moved = rules?.fileAfter?.(rename);
    const moves = moved === undefined ? this.moves : [{ from: rename.path, to: moved }];
    const replacements = await this.reconcile(edits, moves, open.length === 0);
    if (this.compiler === undefined) replacements.push(...spelledOut(graph, rules, this.symbol, rename));
    await refuseCaptures(graph, rules, this.symbol, rename, replacements);
    const doubts = [
      ...(await optionalMemberDoubts(bench, rules, family, rename, replacements)),
      ...(await this.contractDoubts()),
      ...(await lookupDoubts(graph, rules, family, rename, replacements)),
      ...(this.compiler === undefined ? this.uncheckedDoubts() : []),
      ...(unread > 0
        ? [`Files that are not indexed mention ${rename.oldName} on ${count(unread, 'line')}; see the warnings.`]
        : []),
    ];
    return {
      rename,
      family,
      compiler: this.compiler,
      replacements,
      moves,
      leftOut: [...this.leftOut],
      unproven,
      doubts,
    };
  }

  private get members(): IndexedSymbol[] {
    return [...this.family.values()];
  }

  private adopt(symbols: readonly IndexedSymbol[]): void {
    const { graph } = this.bench;
    for (const symbol of symbols) {
      if (this.family.has(symbol.key)) continue;
      const added = familyOf(graph, this.rules, symbol).filter(({ key }) => !this.family.has(key));
      for (const each of added) this.family.set(each.key, each);
      this.exposed.push(...checkContracts(graph, this.rules, added));
    }
  }

  private doubts(): IndexedReference[] {
    return uniqueBy(
      this.members.flatMap((each) => this.accounting.doubtsAbout(each)),
      questionAt,
    );
  }

  private isCompiled(path: string, offset: number): boolean {
    return this.compiled.get(path)?.some((edit) => covers(edit, offset)) ?? false;
  }

  /** Asks at each declaration that no answer has covered yet. Some servers rename a family only from its root. */
  private async askCompiler(): Promise<void> {
    const { graph, inquiry } = this.bench;
    const { oldName, newName } = this.rename;
    const depths = new Map(this.members.map((each) => [each, isMember(each) ? overriddenBy(graph, each).length : 0]));
    for (const member of this.members.sort((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0))) {
      const { file, nameStart } = member;
      const isDown =
        this.problem && this.problem.code !== 'compiler_declined' && this.problem.code !== 'no_language_server';
      if (isDown || this.asked.has(member) || this.isCompiled(file.path, nameStart)) continue;
      this.asked.add(member);
      const place = { path: file.path, ...graph.index.lines(file).positionAt(nameStart) };
      const reply = await inquiry.renameAt(place, oldName, newName);
      if (reply.problem) {
        // Once the root is renamed, an objection to renaming one implementation alone does not apply.
        if (this.compiler === undefined || this.exposed.includes(member)) this.weigh(reply.problem, member);
        this.problem ??= reply.problem;
        continue;
      }
      const edits = await wordEdits(graph, this.rules, reply.value, this.rename);
      if (!edits.some((edit) => edit.path === file.path && covers(edit, nameStart))) continue;
      this.compiler = reply.compiler;
      this.take(edits);
      this.moves.push(...reply.value.moves);
      for (const path of reply.value.leftOut ?? []) this.leftOut.add(path);
    }
  }

  private async include(place: Place): Promise<void> {
    const { graph, inquiry } = this.bench;
    const reply = await inquiry.renameAt(place, this.rename.oldName, this.rename.newName);
    if (reply.problem) heed(reply.problem);
    else this.take(await wordEdits(graph, this.rules, reply.value, this.rename));
  }

  private take(edits: readonly Replacement[]): void {
    for (const edit of edits) if (!this.overlapsCompiled(edit)) append(this.compiled, edit.path, edit);
  }

  private weigh(problem: Notice, member: IndexedSymbol): void {
    heed(problem);
    if (problem.code === 'compiler_declined' && this.exposed.includes(member))
      throw externalMember(
        member,
        `may override or implement a member of a type outside the project. ${problem.message}`,
      );
  }

  private overlapsCompiled({ path, start, end }: Replacement): boolean {
    return this.compiled.get(path)?.some((known) => known.start < end && start < known.end) ?? false;
  }

  /** Namesakes that the compiler ties to the family: it renames them too, or one site may mean either. */
  private strangers(): IndexedSymbol[] {
    const { index } = this.bench.graph;
    const { oldName, newName } = this.rename;
    const isSwapped = ({ file, start }: Site): boolean =>
      this.compiled.get(file.path)?.some((edit) => edit.start === start && edit.text === newName) ?? false;
    const shared = this.doubts().flatMap((site) => {
      const targets = this.accounting.settlementOf(site)?.targets ?? [];
      return targets.some((key) => this.family.has(key)) ? targets.map((key) => index.symbol(key)) : [];
    });
    const renamed = [...this.compiled.keys()]
      .flatMap((path) => index.file(path) ?? [])
      .filter(isParsed)
      .flatMap((file) => index.symbolsIn(file).slice(1))
      .filter(({ file, nameStart, name }) => isSwapped({ file, start: nameStart, name, role: 'declares' }));
    return [...shared, ...renamed].filter(({ name }) => name === oldName);
  }

  private requireCompleteGraph(unproven: readonly Site[], unread: number): void {
    const { oldName } = this.rename;
    const cause = this.problem?.message ?? 'The language server gave no edit for it.';
    if (!this.rules)
      throw refusal(
        'no_language_server',
        `Sextant does not link ${this.symbol.file.language}, so only a language server can rename in it. ${cause}`,
      );
    if (unread > 0) throw refusal('unproven', `Files that are not indexed mention ${oldName}. ${cause}`);
    if (unproven.length === 0) return;
    const findings = unproven.map((site) => findingAt(this.bench.graph, site));
    throw refusalOver(
      'unproven',
      `${cause} Without it, ${count(findings.length, 'site')} may or may not mean ${oldName}:`,
      findings,
    );
  }

  /** What a compiler would have faulted. */
  private uncheckedDoubts(): string[] {
    const { bench, rules, symbol, rename } = this;
    const risk = rules?.uncheckedRisk?.(rename);
    return [...(risk ? [risk] : []), ...(rules?.convertsByShape ? conversionDoubts(bench.graph, symbol) : [])];
  }

  private async contractDoubts(): Promise<string[]> {
    const { graph } = this.bench;
    const [first] = this.exposed;
    if (!first) return [];
    if (this.compiler === undefined && !this.rules?.marksAreUsual)
      throw externalMember(
        first,
        `may override or implement a member of a type outside the project, which only the compiler can tell. ${this.problem?.message ?? ''}`.trim(),
      );
    const supertypes = uniqueBy(
      this.exposed.flatMap((each) => externalSupertypes(graph, each)),
      ({ name }) => name,
    );
    const unseen =
      this.compiler === undefined ? supertypes : await unseenBy(this.bench, this.rules, supertypes, first, this.rename);
    return unseen.map(
      ({ name, file, line }) =>
        `Check that ${name} (${file.path}:${line}) has no member ${this.rename.oldName}: its declaration could not be read.`,
    );
  }

  /** Both sources together, unless they rename to different depths, as through an alias of the same name. */
  private async reconcile(
    edits: Replacement[],
    moves: Renaming['moves'],
    isGraphWhole: boolean,
  ): Promise<Replacement[]> {
    const { graph, pool, plan } = this.bench;
    const compiled = [...this.compiled.values()].flat();
    const both = [...compiled, ...edits.filter((edit) => !this.overlapsCompiled(edit))];
    if (compiled.length === 0 || both.length === compiled.length) return both;
    const isInGraph = ({ path, start }: Replacement): boolean =>
      edits.some((edit) => edit.path === path && covers(edit, start));
    const choices = [both, ...(isGraphWhole && compiled.every(isInGraph) ? [edits] : []), compiled];
    for (const replacements of choices) {
      const trial = new EditPlan(plan.textOf);
      fillPlan(graph, trial, { replacements, moves });
      if (await keepsTargets(graph, pool, trial)) return replacements;
    }
    return at(choices, 0);
  }
}
