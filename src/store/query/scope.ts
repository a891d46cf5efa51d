// What the parts of a query share while it is turned into SQL.

import { type Expression, known, type Match, type Name, QueryError } from '../../model/query.ts';
import type { SqlValue } from '../sqlite.ts';
import type { ScannedColumn } from './name-scan.ts';

export type Type = 'string' | 'number' | 'boolean' | 'null' | 'node' | 'edge' | { listOf: Type };

/** Facts that are not in the index, which a session is given as pairs of keys. */
export type Derived = 'IMPLEMENTS' | 'OVERRIDES' | 'entry_points';

/** A node is its key, an edge the text `[from,to,kind]`, a boolean 0 or 1, and a list JSON. */
export interface Value {
  sql: string;
  type: Type;
  /** For a node whose row of `symbols` is joined: that row's alias. */
  row?: string;
  /** For a node: conditions on it alone that every result meets. */
  filters?: Filter[];
}

export interface Filter {
  variable: string;
  condition: Expression;
}

export interface Statement {
  sql: string;
  values: SqlValue[];
}

export class Compilation {
  readonly derived = new Set<Derived>();
  readonly scanned = new Set<ScannedColumn>();
  readonly doubts: string[] = [];
  private readonly values: SqlValue[] = [];
  private aliases = 0;

  /** Expressions hold patterns and patterns hold expressions, so one side is handed the other. */
  constructor(
    readonly exists: (match: Match, isBare: boolean, scope: Scope) => string,
    readonly languages: readonly string[],
  ) {}

  alias(): string {
    return `t${this.aliases++}`;
  }

  /** Stands for a user's value until `finish`, so that a fragment may be repeated or reordered. */
  parameter(value: SqlValue): string {
    return `?${this.values.push(value) - 1}`;
  }

  finish(text: string): Statement {
    const values: SqlValue[] = [];
    const sql = text.replace(/\?(\d+)/g, (_, position) => {
      values.push(this.values[Number(position)] ?? null);
      return '?';
    });
    return { sql, values };
  }
}

/** One SELECT's tables and conditions, and what its variables stand for. */
export class Scope {
  readonly conditions: string[] = [];
  /** After grouping: the keys and aggregates, by their canonical text. */
  readonly computed = new Map<string, Value>();
  /** Variables that grouping took away. */
  readonly hidden = new Set<string>();
  private from = '';

  constructor(
    readonly compilation: Compilation,
    readonly variables = new Map<string, Value>(),
  ) {}

  /** For a subquery, which sees these variables. */
  nested(): Scope {
    return new Scope(this.compilation, new Map(this.variables));
  }

  /** SQLite keeps the order of a CROSS JOIN. It has no statistics here, so the order is ours to choose. */
  join(table: string, how: 'CROSS' | 'LEFT' = 'CROSS'): string {
    const alias = this.compilation.alias();
    if (how === 'LEFT') this.from ||= '(SELECT 1)';
    this.from += `${this.from && ` ${how} JOIN `}${table} ${alias}`;
    return alias;
  }

  select(columns: string): string {
    const where = this.conditions.length > 0 ? ` WHERE ${this.conditions.join(' AND ')}` : '';
    return `SELECT ${columns}${this.from && ` FROM ${this.from}`}${where}`;
  }

  lookUp(name: Name): Value {
    const value = this.variables.get(name.text);
    if (value) return value;
    if (this.hidden.has(name.text))
      throw new QueryError(
        name.at,
        `After DISTINCT or an aggregate, only the columns remain. Add this use of ${name.text} as a column.`,
      );
    return this.variables.get(
      known(
        'variable',
        name,
        [...this.variables.keys()].filter((each) => !isAnonymous(each)),
      ),
    ) as Value;
  }
}

/** No name in a query can hold a backtick. */
export function anonymous(compilation: Compilation): string {
  return `\`${compilation.alias()}`;
}

export function isAnonymous(variable: string): boolean {
  return variable.startsWith('`');
}

export function describeType(type: Type): string {
  return typeof type === 'object' ? 'a list' : type === 'null' ? 'null' : `${type === 'edge' ? 'an' : 'a'} ${type}`;
}
