// Finds the unproven sites that, if they were proven, could be an edge that a pattern looks at.
import { EVIDENCE, statusOf } from '../../model/binding.ts';
import type { EdgeKind } from '../../model/query.ts';
import { OPEN_SITE } from '../schema.ts';
import { joinAnchor, joinNode, narrowness } from './anchors.ts';
import { rolesOf } from './edges.ts';
import { compileExpression } from './expressions.ts';
import { type Compilation, type Filter, Scope, type Value } from './scope.ts';

export const MAX_DOUBTS = 100;
const UNPROVEN = EVIDENCE.flatMap((evidence, code) => (statusOf(evidence) === 'unproven' ? code : []));

/** Adds a statement that gives rows of `refs`, each with a `candidate` symbol that it may name. */
export function noteDoubts(compilation: Compilation, kinds: readonly EdgeKind[], from: Filter[], to: Filter[]): void {
  const roles = rolesOf(kinds);
  if (roles.length === 0) return;
  const scope = new Scope(compilation);
  let source: Value;
  let target: Value;
  let site: string;
  if (narrowness(from) > narrowness(to)) {
    source = joinAnchor(scope, from);
    site = scope.join('refs');
    target = joinAnchor(scope, to, true);
    scope.conditions.push(
      `${site}.from_key = +${source.sql}`,
      `${target.row}.name COLLATE NOCASE = +${site}.name`,
      `+${target.row}.name = +${site}.name`,
    );
  } else {
    target = joinAnchor(scope, to);
    site = scope.join('refs');
    source = joinNode(scope, `${site}.from_key`, from);
    scope.conditions.push(`${site}.name = +${target.row}.name`);
  }
  scope.conditions.push(
    OPEN_SITE,
    `evidence IN (${UNPROVEN})`,
    `role IN (${roles})`,
    `(line > 0 OR ${target.sql} <> ${source.sql})`,
  );
  for (const node of [source, target])
    for (const { variable, condition } of node.filters ?? [])
      scope.conditions.push(compileExpression(new Scope(compilation, new Map([[variable, node]])), condition).sql);
  compilation.doubts.push(`${scope.select(`${site}.*, ${target.sql} AS candidate`)} LIMIT ${MAX_DOUBTS}`);
}
