// In CommonJS, `exports.name = …` declares a symbol that has no variable. It moves as `const name = …`.
import type { Node } from 'oxc-parser';
import { refusal } from '../../../model/edit-plan.ts';
import type { Stretch } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import type { Passage } from './dependencies.ts';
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

/** `exports.other` in moved code must still mean the old file's object, which `require` gives. */
export function reachOldExports(passage: Passage, own: AssignedExport | undefined): void {
  const { name, source, target, moves } = passage;
  const { module } = source;
  for (const use of module.uses) {
    const isOwn = own && (holds(own.prefix, use.start) || own.reads.includes(use));
    if (!/^(?:module|exports)$/.test(use.name) || !moves(use.start) || isOwn) continue;
    const [, object, member] = /^((?:module\.)?exports)\.([\w$]+)/.exec(module.text.slice(use.start)) ?? [];
    if (!object || member === name || (object === 'exports' && module.assignedExports))
      throw refusal(
        'not_movable',
        `${name} uses its file's own \`exports\`, which would be another object in ${target.path}.`,
      );
    source.replace({ start: use.start, end: use.start + object.length }, requiring(passage, use));
  }
}

/** An expression for the old file's exports, to stand at the use. */
export function requiring({ source, target }: Passage, { start }: Use): string {
  const call = `require(${target.quoted(target.specifier(source.path, '*'))})`;
  return /\bnew\s+$/.test(source.module.text.slice(Math.max(0, start - 20), start)) ? `(${call})` : call;
}
