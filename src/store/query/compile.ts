// A whole query as parameterised SQL. Each WITH closes one SELECT and starts the next from it.

import { uniqueBy } from '../../model/collections.ts';
import { allParts, canonical, type Expression, type Projection, type Query, QueryError } from '../../model/query.ts';
import { compileAggregate, compileExpression, isAggregate, typed } from './expressions.ts';
import type { ScannedColumn } from './name-scan.ts';
import { compileExists, compileMatch } from './patterns.ts';
import { propertyOf } from './properties.ts';
import { Compilation, type Derived, Scope, type Statement, type Type, type Value } from './scope.ts';

export interface CompiledQuery {
  statement: Statement;
  columns: { name: string; type: Type }[];
  doubts: Statement[];
  derived: Derived[];
  scanned: ScannedColumn[];
}

function aggregatesIn(expression: Expression): (Expression & { type: 'call' })[] {
  return allParts(expression).filter(isAggregate);
}

function columnList(values: readonly Value[]): string {
  return values.map(({ sql }, position) => `${sql} AS c${position}`).join(', ');
}

/** A scope over the rows of `select`, and what each of its columns is there. */
function over(compilation: Compilation, select: string, values: readonly Value[]): [Scope, Value[]] {
  const scope = new Scope(compilation);
  const alias = scope.join(`(${select})`);
  return [scope, values.map(({ type, filters }, position) => ({ sql: `${alias}.c${position}`, type, filters }))];
}

/** Cypher groups by every column that has no aggregate, and DISTINCT is grouping with none. */
function group(scope: Scope, { items, order, isDistinct }: Projection): Scope {
  const expressions = items.map(({ expression }) => expression);
  const keys = expressions.filter((expression) => aggregatesIn(expression).length === 0);
  const isAggregated = keys.length < items.length;
  if (!isAggregated && !isDistinct) return scope;
  const used = isAggregated ? [...expressions, ...order.map(({ expression }) => expression)] : [];
  const aggregates = uniqueBy(used.flatMap(aggregatesIn), canonical);
  const values = [
    ...keys.map((key) => compileExpression(scope, key)),
    ...aggregates.map((each) => compileAggregate(scope, each)),
  ];
  const groupBy = keys.length > 0 ? ` GROUP BY ${keys.map((_, position) => position + 1)}` : '';
  const [grouped, columns] = over(scope.compilation, scope.select(columnList(values)) + groupBy, values);
  for (const name of scope.variables.keys()) grouped.hidden.add(name);
  for (const [position, expression] of [...keys, ...aggregates].entries()) {
    const column = columns[position] as Value;
    if (expression.type === 'variable') grouped.variables.set(expression.variable, column);
    else grouped.computed.set(canonical(expression), column);
  }
  return grouped;
}

function project(source: Scope, projection: Projection): { select: string; values: Value[] } {
  const { items, order, skip, limit } = projection;
  const scope = group(source, projection);
  const values = items.map(({ expression }) => compileExpression(scope, expression));
  for (const [position, { name, expression }] of items.entries()) {
    if (items.findIndex((item) => item.name === name) < position)
      throw new QueryError(expression.at, `Two columns are named ${name}. Rename one with AS.`);
    // ORDER BY sees the columns' names, which hide variables of the same names.
    const isRenamed = expression.type !== 'variable' || expression.variable !== name;
    for (const text of isRenamed ? [...scope.computed.keys()] : [])
      if (text.includes(`"variable":${JSON.stringify(name)}`) && !aggregatesIn(JSON.parse(text)).length)
        scope.computed.delete(text);
    scope.variables.set(name, values[position] as Value);
  }
  const sortKeys = order.map(({ expression, isDescending }) => {
    const value = typed(scope, expression, 'string', 'number', 'boolean', 'node');
    const { sql } = value.type === 'node' ? propertyOf(scope, value, { text: 'id', at: expression.at }) : value;
    return `${sql} ${isDescending ? 'DESC NULLS FIRST' : 'NULLS LAST'}`;
  });
  const sorted = sortKeys.length > 0 ? ` ORDER BY ${sortKeys}` : '';
  // SQLite may drop a subquery's order unless it has a limit.
  const [most, skipped] = [limit ?? -1, skip ?? 0].map(
    (value) => `CAST(${scope.compilation.parameter(value)} AS INTEGER)`,
  );
  const cut = sorted || skip !== undefined || limit !== undefined ? ` LIMIT ${most} OFFSET ${skipped}` : '';
  return { select: scope.select(columnList(values)) + sorted + cut, values };
}

function ignoresRepeats({ items, order, isDistinct }: Projection): boolean {
  const aggregates = [...items, ...order].flatMap(({ expression }) => aggregatesIn(expression));
  return aggregates.length > 0
    ? aggregates.every((each) => each.isDistinct || each.name === 'min' || each.name === 'max')
    : isDistinct;
}

export function compileQuery({ clauses, result }: Query, languages: readonly string[]): CompiledQuery {
  const compilation = new Compilation(compileExists, languages);
  let scope = new Scope(compilation);
  for (const [position, clause] of clauses.entries()) {
    if (clause.type === 'match') {
      const next = clauses.slice(position).find((each) => each.type === 'projection') ?? result;
      compileMatch(scope, clause, ignoresRepeats(next));
      continue;
    }
    const { select, values } = project(scope, clause);
    const [next, columns] = over(compilation, select, values);
    for (const [column, { name }] of clause.items.entries()) next.variables.set(name, columns[column] as Value);
    if (clause.where) next.conditions.push(typed(next, clause.where, 'boolean').sql);
    scope = next;
  }
  const { select, values } = project(scope, result);
  return {
    statement: compilation.finish(select),
    columns: result.items.map(({ name }, position) => ({ name, type: (values[position] as Value).type })),
    doubts: compilation.doubts.map((sql) => compilation.finish(sql)),
    derived: [...compilation.derived],
    scanned: [...compilation.scanned],
  };
}
