// Names that something outside the project depends on: the runtime, or a supertype in a dependency.

import type { Graph } from '../../graph/graph.ts';
import { closure, entityOf, supertypesOf, twinsOf } from '../../graph/hierarchy.ts';
import { ownerOf } from '../../graph/symbols.ts';
import { directSupertypes, ownerOf as ownerOfEntity } from '../../link/inheritance.ts';
import type { Location } from '../../model/compiling.ts';
import { refusal } from '../../model/edit-plan.ts';
import { Flag } from '../../model/facts.ts';
import { Lines } from '../../model/lines.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import type { Workbench } from '../engine/verify.ts';
import { isMember } from './family.ts';

/** A compiler that does not fault this cannot see the type's members. */
const ABSENT_MEMBER = 'no_type_has_this_member';

export function externalMember(member: IndexedSymbol, why: string): Error {
  const place = { file_path: member.file.path, line: member.startLine };
  return refusal('external_member', `${member.qualifiedName} (${place.file_path}:${place.line}) ${why}`, place);
}

/** Refuses if a name is certainly fixed. Returns the members that only may belong to an external type. */
export function checkContracts(
  graph: Graph,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
): IndexedSymbol[] {
  const { index } = graph;
  return family.filter((symbol) => {
    const { key, name, kind, flags, file } = symbol;
    const isOwnConstructor = flags & Flag.Constructor && ownerOf(index, symbol)?.name === name;
    if (
      !isOwnConstructor &&
      flags & (Flag.Constructor | Flag.CalledImplicitly | Flag.EntryPoint) &&
      !(flags & Flag.Test)
    )
      throw refusal('fixed_name', `The language itself uses ${symbol.qualifiedName} by that name.`);
    if (rules?.namesItsContract && isForeignAssociatedType(graph, symbol))
      throw externalMember(symbol, 'is an associated type of a trait outside the project, which fixes its name.');
    if (!isMember(symbol) || isOwnConstructor) return false;
    if (kind === 'Method' && rules?.contractMethods?.has(name)) return true;
    const overridden = index.referencesFrom(key).filter(({ role }) => role === 'overrides');
    const isOpen = overridden.some(({ to }) => to === undefined);
    const header = `${index.lines(file).text.slice(symbol.start, symbol.nameStart)} ${symbol.signature}`;
    const isDeclared =
      overridden.every(({ to }) => to === undefined) && (rules?.namesItsContract || rules?.overrideMark?.test(header));
    if (isOpen && (isDeclared || isInBuiltIn(graph, symbol)))
      throw externalMember(
        symbol,
        'overrides or implements a member of a type outside the project, which fixes its name.',
      );
    return isOpen && !(flags & Flag.Private && rules?.marksAreUsual);
  });
}

/** It names the contract that it was written for, and no declaration in the project is its twin. */
function isForeignAssociatedType(graph: Graph, symbol: IndexedSymbol): boolean {
  const contracts = symbol.kind === 'Type' ? entityOf(graph, symbol)?.declaration.interfaces : undefined;
  return (contracts?.length ?? 0) > 0 && twinsOf(graph, symbol).length === 0;
}

/** Whether a supertype in the language's own library is known to have such a member. */
function isInBuiltIn(graph: Graph, member: IndexedSymbol): boolean {
  const [linker, entity] = [graph.linkerFor(member.file), entityOf(graph, member)];
  const owner = linker && entity && ownerOfEntity(linker, entity);
  if (!linker || !owner) return false;
  const types = new Set([owner]);
  for (const type of types) {
    if (type.file.isPrelude && linker.childrenNamed(type, member.name).length > 0) return true;
    for (const clause of ['bases', 'interfaces'] as const)
      for (const value of directSupertypes(linker, type, clause)) if (value.kind === 'object') types.add(value.entity);
  }
  return false;
}

/** The sites that name the external supertypes of the member's type. */
export function externalSupertypes(graph: Graph, member: IndexedSymbol): IndexedReference[] {
  const owner = ownerOf(graph.index, member);
  return (owner ? [owner, ...closure(owner, (type) => supertypesOf(graph, type))] : [])
    .flatMap(({ key }) => graph.index.referencesFrom(key))
    .filter(({ role, to, line }) => (role === 'extends' || role === 'implements') && to === undefined && line > 0);
}

/**
 * Those of the supertypes that the compiler cannot see into either, as when a dependency is not installed.
 * Refuses if one turns out to have a member of either name.
 */
export async function unseenBy(
  { graph, inquiry }: Workbench,
  rules: RenameRules | undefined,
  supertypes: readonly IndexedReference[],
  member: IndexedSymbol,
  { oldName, newName }: Rename,
): Promise<IndexedReference[]> {
  const unseen: IndexedReference[] = [];
  for (const site of supertypes) {
    const { path } = site.file;
    if (!rules?.memberProbe) {
      const reply = await inquiry.definition({ ...site, path });
      const isElsewhere = ({ file }: Location): boolean => !file.replaceAll('\\', '/').endsWith(`/${path}`);
      if (reply.problem || !reply.value.locations.some(isElsewhere)) unseen.push(site);
      continue;
    }
    const lines = graph.index.lines(site.file);
    const upToName = lines.line(site.line).slice(0, site.column - 1 + site.name.length);
    const probes = [ABSENT_MEMBER, oldName, newName].map((name) => rules.memberProbe?.(upToName, name));
    const text = `${lines.text}\n${probes.join('\n')}`;
    const { diagnostics } = await inquiry.diagnose([path], { draft: new Map([[path, text]]), isThorough: true });
    const firstLine = new Lines(text).count - probes.length + 1;
    const lacks = (name: string, position: number): boolean =>
      diagnostics.some(({ line, message }) => line === firstLine + position && message.includes(name));
    if (!lacks(ABSENT_MEMBER, 0)) unseen.push(site);
    else if (!lacks(oldName, 1))
      throw externalMember(member, `overrides a member of ${site.name}, which is outside the project.`);
    else if (!lacks(newName, 2))
      throw refusal('conflict', `${member.qualifiedName} would come to override ${site.name}.${newName}.`);
  }
  return unseen;
}
