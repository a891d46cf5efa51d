// Where a pattern is best entered: the node whose own conditions leave the fewest symbols.
import type { Expression } from '../../model/query.ts';
import { SLOTS_PER_FILE } from '../schema.ts';
import { SCANNED_COLUMNS, type ScannedColumn } from './name-scan.ts';
import type { Filter, Scope, Value } from './scope.ts';

/** The property and strings of `n.name = 'a'` or `n.name IN ['a', 'b']`. */
function pinned(condition: Expression): { property: string; texts: string[] } | undefined {
  if (condition.type !== 'binary' || (condition.operator !== '=' && condition.operator !== 'IN')) return undefined;
  const { left, right } = condition;
  const [subject, other] = left.type === 'property' ? [left, right] : [right, left];
  const items = other.type === 'list' ? other.items : [other];
  const texts = items.flatMap((item) => (item.type === 'literal' && typeof item.value === 'string' ? item.value : []));
  return subject.type === 'property' && texts.length === items.length
    ? { property: subject.property.text, texts }
    : undefined;
}

/** The column and text of `n.name CONTAINS 'a'`, or of its kin. */
function sought(condition: Expression): { column: ScannedColumn; text: string } | undefined {
  if (condition.type !== 'binary' || !['CONTAINS', 'STARTS WITH', 'ENDS WITH'].includes(condition.operator))
    return undefined;
  const { left, right } = condition;
  const column = SCANNED_COLUMNS.find((each) => left.type === 'property' && left.property.text === each);
  return column && right.type === 'literal' && typeof right.value === 'string'
    ? { column, text: right.value }
    : undefined;
}

const NARROWNESS: Record<string, number> = { id: 200, name: 100, file_path: 50, qualified_name: 30 };

export function narrowness(filters: readonly Filter[] = []): number {
  return filters.reduce(
    (sum, { condition }) =>
      sum +
      (NARROWNESS[pinned(condition)?.property ?? ''] ?? (sought(condition) ? 20 : condition.type === 'binary' ? 5 : 1)),
    0,
  );
}

/** Joins `symbols`, with conditions that the filters imply and an index can answer. Set `isNarrowed` if the caller adds one. */
export function joinAnchor(scope: Scope, filters: Filter[], isNarrowed = false): Value {
  const { compilation, conditions } = scope;
  const row = scope.join('symbols');
  const before = conditions.length;
  for (const { condition } of filters) {
    const { property, texts = [] } = pinned(condition) ?? {};
    const [text = ''] = texts;
    if (property === 'name')
      conditions.push(`${row}.name COLLATE NOCASE IN (${texts.map((each) => compilation.parameter(each))})`);
    const path = property === 'id' ? text.split('::') : [text, ''];
    if ((property !== 'id' && property !== 'file_path') || texts.length !== 1 || path.length !== 2) continue;
    const first = `(SELECT id * ${SLOTS_PER_FILE} FROM files WHERE path = ${compilation.parameter(path[0] ?? '')})`;
    conditions.push(`${row}.key BETWEEN ${first} AND ${first} + ${SLOTS_PER_FILE - 1}`);
  }
  const [part] =
    isNarrowed || conditions.length > before ? [] : filters.flatMap(({ condition }) => sought(condition) ?? []);
  if (part) {
    compilation.scanned.add(part.column);
    conditions.push(
      `${row}.key IN (SELECT value FROM json_each(keys_with('${part.column}', ${compilation.parameter(part.text)})))`,
    );
  }
  return { sql: `${row}.key`, type: 'node', row, filters };
}

export function joinNode(scope: Scope, key: string, filters: Filter[]): Value {
  const row = scope.join('symbols');
  scope.conditions.push(`${row}.key = +${key}`);
  return { sql: `${row}.key`, type: 'node', row, filters };
}
