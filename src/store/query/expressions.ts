// Expressions as SQL. Types are checked here, since SQLite would compare anything with anything.
import { messageOf } from '../../model/errors.ts';
import { KINDS } from '../../model/facts.ts';
import { canonical, EDGE_KINDS, type Expression, known, QueryError } from '../../model/query.ts';
import { kindOfEdge, lineOfEdge } from './edges.ts';
import { fromRow, propertyOf } from './properties.ts';
import { describeType, type Scope, type Type, type Value } from './scope.ts';
import { wholeMatcher } from './text-functions.ts';

type Of<Kind> = Expression & { type: Kind };

const AGGREGATES = ['count', 'sum', 'avg', 'min', 'max', 'collect'] as const;
const FUNCTIONS = ['toLower', 'toUpper', 'toFloat', 'size', 'coalesce', 'type', 'labels'];
const ORDERED: Type[] = ['string', 'number', 'boolean'];

export function isAggregate(expression: Expression): expression is Of<'call'> {
  return expression.type === 'call' && AGGREGATES.some((name) => name === expression.name);
}

export function typed(scope: Scope, expression: Expression, ...types: Type[]): Value {
  const value = compileExpression(scope, expression);
  if (value.type === 'null' || types.includes(value.type)) return value;
  throw new QueryError(
    expression.at,
    `Expected ${types.map(describeType).join(' or ')} here, not ${describeType(value.type)}.`,
    'type_mismatch',
  );
}

function commonType(at: number, types: readonly Type[]): Type {
  const [first = 'null', ...others] = types.filter((type) => type !== 'null');
  if (typeof first === 'object')
    throw new QueryError(at, 'A list cannot be used here. Use IN or size().', 'type_mismatch');
  const other = others.find((type) => type !== first);
  if (other)
    throw new QueryError(
      at,
      `This mixes ${describeType(first)} and ${describeType(other)}. Use one type.`,
      'type_mismatch',
    );
  return first;
}

function boolean(sql: string): Value {
  return { sql: `(${sql})`, type: 'boolean' };
}

export function compileExpression(scope: Scope, expression: Expression): Value {
  const computed = scope.computed.size > 0 ? scope.computed.get(canonical(expression)) : undefined;
  if (computed) return computed;
  const { at } = expression;
  switch (expression.type) {
    case 'literal':
      return literal(scope, expression);
    case 'list': {
      const items = expression.items.map((item) => compileExpression(scope, item));
      return {
        sql: `json_array(${items.map(({ sql }) => sql)})`,
        type: {
          listOf: commonType(
            at,
            items.map(({ type }) => type),
          ),
        },
      };
    }
    case 'variable':
      return scope.lookUp({ text: expression.variable, at });
    case 'property': {
      const owner = typed(scope, { type: 'variable', at, variable: expression.variable }, 'node', 'edge');
      if (owner.type !== 'edge') return propertyOf(scope, owner, expression.property);
      known('edge property', expression.property, ['line']);
      return { sql: lineOfEdge(owner.sql), type: 'number' };
    }
    case 'label': {
      const node = typed(scope, { type: 'variable', at, variable: expression.variable }, 'node');
      const codes = expression.labels.map((label) => KINDS.indexOf(known('label', label, KINDS)));
      return boolean(fromRow(scope, node, (row) => `${row}.kind IN (${codes})`));
    }
    case 'not':
      return boolean(`NOT ${typed(scope, expression.operand, 'boolean').sql}`);
    case 'isNull':
      return boolean(`${compileExpression(scope, expression.operand).sql} IS NULL`);
    case 'negate':
      return { sql: `(- ${typed(scope, expression.operand, 'number').sql})`, type: 'number' };
    case 'binary':
      return binary(scope, expression);
    case 'call':
      return call(scope, expression);
    case 'exists':
      return boolean(scope.compilation.exists(expression.match, expression.isBare, scope));
  }
}

function literal({ compilation }: Scope, { value, isFloat }: Of<'literal'>): Value {
  if (value === null) return { sql: 'NULL', type: 'null' };
  if (typeof value === 'string') return { sql: compilation.parameter(value), type: 'string' };
  const sql = `CAST(${compilation.parameter(Number(value))} AS ${isFloat ? 'REAL' : 'INTEGER'})`;
  return { sql, type: typeof value === 'number' ? 'number' : 'boolean' };
}

/** A misspelt kind or language would match nothing, and say nothing. */
function checkSpelling({ compilation }: Scope, subject: Expression, compared: Expression): void {
  for (const each of compared.type === 'list' ? compared.items : [compared]) {
    if (each.type !== 'literal' || typeof each.value !== 'string') continue;
    const name = { text: each.value, at: each.at };
    if (subject.type === 'property' && subject.property.text === 'kind') known('label', name, KINDS);
    if (subject.type === 'property' && subject.property.text === 'language')
      known('language', name, compilation.languages);
    if (subject.type === 'call' && subject.name === 'type') known('edge kind', name, EDGE_KINDS);
  }
}

function binary(scope: Scope, { operator, left, right, at }: Of<'binary'>): Value {
  const both = (...types: Type[]): [string, string, Type] => {
    const [a, b] = [typed(scope, left, ...types), typed(scope, right, ...types)];
    return [a.sql, b.sql, commonType(at, [a.type, b.type])];
  };
  switch (operator) {
    case 'AND':
    case 'OR':
    case 'XOR': {
      const [a, b] = both('boolean');
      return boolean(`${a} ${operator === 'XOR' ? '<>' : operator} ${b}`);
    }
    case '=':
    case '<>': {
      checkSpelling(scope, left, right);
      const [a, b] = both(...ORDERED, 'node', 'edge');
      return boolean(`${a} ${operator} ${b}`);
    }
    case '<':
    case '<=':
    case '>':
    case '>=': {
      const [a, b] = both(...ORDERED);
      return boolean(`${a} ${operator} ${b}`);
    }
    case 'CONTAINS':
    case 'STARTS WITH':
    case 'ENDS WITH': {
      const [a, b] = both('string');
      if (operator === 'ENDS WITH') return boolean(`substr(${a}, length(${a}) - length(${b}) + 1) = ${b}`);
      return boolean(`instr(${a}, ${b}) ${operator === 'CONTAINS' ? '> 0' : '= 1'}`);
    }
    case '=~': {
      checkPattern(right);
      const [a, b] = both('string');
      return boolean(`matches_whole(${a}, ${b})`);
    }
    case 'IN': {
      checkSpelling(scope, left, right);
      const [item, list] = [compileExpression(scope, left), compileExpression(scope, right)];
      if (typeof list.type !== 'object')
        throw new QueryError(right.at, "IN takes a list, as in ['a', 'b'].", 'type_mismatch');
      commonType(at, [item.type, list.type.listOf]);
      return boolean(`${item.sql} IN (SELECT value FROM json_each(${list.sql}))`);
    }
    default: {
      const [a, b, type] = operator === '+' ? both('number', 'string') : both('number');
      return { sql: `(${a} ${type === 'string' ? '||' : operator} ${b})`, type };
    }
  }
}

function checkPattern(pattern: Expression): void {
  if (pattern.type !== 'literal' || typeof pattern.value !== 'string')
    throw new QueryError(pattern.at, "=~ takes a regular expression in quotes, as in f.name =~ 'get.*'.");
  try {
    wholeMatcher(pattern.value);
  } catch (error) {
    throw new QueryError(
      pattern.at,
      `This is not a regular expression: ${messageOf(error).split(': ').at(-1)}. Use CONTAINS for plain text.`,
    );
  }
}

function onlyArgument({ name, args, at }: Of<'call'>): Expression {
  if (args[0] && args.length === 1) return args[0];
  throw new QueryError(at, `${name}() takes one value.`);
}

function call(scope: Scope, expression: Of<'call'>): Value {
  const { name, args, isDistinct, at } = expression;
  if (AGGREGATES.some((each) => each === name))
    throw new QueryError(
      at,
      `${name}() belongs in a column of WITH or RETURN, and not inside another aggregate. Write WITH x, ${name}(…) AS n WHERE n > 1.`,
    );
  const spelled = FUNCTIONS.find((each) => each.toLowerCase() === name) ?? name;
  known('function', { text: spelled, at }, [...FUNCTIONS, ...AGGREGATES]);
  if (isDistinct) throw new QueryError(at, 'Only an aggregate takes DISTINCT.');
  if (name === 'coalesce' && args.length > 0) {
    const values = args.map((each) => compileExpression(scope, each));
    return {
      sql: `coalesce(${values.map(({ sql }) => sql)}, NULL)`,
      type: commonType(
        at,
        values.map(({ type }) => type),
      ),
    };
  }
  const argument = onlyArgument(expression);
  if (name === 'type') return { sql: kindOfEdge(typed(scope, argument, 'edge').sql), type: 'string' };
  if (name === 'tofloat') return { sql: `CAST(${typed(scope, argument, 'number').sql} AS REAL)`, type: 'number' };
  if (name === 'labels') {
    const kind = propertyOf(scope, typed(scope, argument, 'node'), { text: 'kind', at });
    return { sql: `nullif(json_array(${kind.sql}), '[null]')`, type: { listOf: 'string' } };
  }
  if (name !== 'size') return { sql: `${name}_case(${typed(scope, argument, 'string').sql})`, type: 'string' };
  if (argument.type === 'exists') throw new QueryError(at, 'To count a pattern, use OPTIONAL MATCH and count().');
  const { sql, type } = compileExpression(scope, argument);
  if (typeof type === 'object') return { sql: `json_array_length(${sql})`, type: 'number' };
  if (type === 'string' || type === 'null') return { sql: `length(${sql})`, type: 'number' };
  throw new QueryError(argument.at, `size() takes a string or a list, not ${describeType(type)}.`, 'type_mismatch');
}

export function compileAggregate(scope: Scope, expression: Of<'call'>): Value {
  const { name, args, isDistinct, at } = expression;
  if (name === 'count' && args.length === 0 && !isDistinct) return { sql: 'count(*)', type: 'number' };
  const argument = onlyArgument(expression);
  const types = name === 'sum' || name === 'avg' ? ['number' as const] : ORDERED;
  const { sql, type } =
    name === 'count' || name === 'collect' ? compileExpression(scope, argument) : typed(scope, argument, ...types);
  const input = `${isDistinct ? 'DISTINCT ' : ''}${sql}`;
  if (name === 'collect')
    return {
      sql: `json_group_array(${input}) FILTER (WHERE ${sql} IS NOT NULL)`,
      type: { listOf: commonType(at, [type]) },
    };
  if (name === 'sum') return { sql: `coalesce(sum(${input}), 0)`, type: 'number' };
  return { sql: `${name}(${input})`, type: name === 'count' ? 'number' : type };
}
