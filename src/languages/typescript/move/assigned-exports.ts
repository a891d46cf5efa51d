// In CommonJS, `exports.name = …` declares a symbol that has no variable. It moves as `const name = …`.
import type { Node } from 'oxc-parser';
import type { Stretch } from '../../../model/moving.ts';
import { nameOf } from './links.ts';
import type { Module } from './module.ts';
import type { Use } from './uses.ts';

export interface AssignedExport {
  statement: Node;
  /** `exports.` or `module.exports.` */
  prefix: Stretch;
  /** The other places that spell `exports.name`. */
  reads: Use[];
}

/** Undefined unless one statement assigns it, and the file has no other use for the name. */
export function assignedExport(module: Module, name: string): AssignedExport | undefined {
  const isTaken = module.uses.some((use) => use.name === name) || module.declarationsOf(name).length > 0;
  if (!module.isCommonJs || isTaken || module.importOf(name)) return undefined;
  const [only, other] = module.statements.flatMap((statement) => {
    const assignment = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=') return [];
    const { left } = assignment;
    const isOurs = nameOf(left)?.replace(/^module\./, '') === `exports.${name}`;
    return isOurs ? { statement, prefix: { start: left.start, end: left.end - name.length } } : [];
  });
  if (!only || other) return undefined;
  const reads = module.uses.filter(
    (use) => use.name === 'exports' && use.member?.name === name && use.start !== only.prefix.start,
  );
  return { ...only, reads };
}
