// Source of any size in each of the formats that has a parser of its own.

export interface Format {
  start?: string;
  /** Declares `item<n>`, which in code calls the item before it. */
  item(n: number): string;
  end?: string;
  /** A file that holds this expression. */
  holding?(expression: string): string;
}

const before = (n: number): string => `item${Math.max(0, n - 1)}`;
const cFunction = (n: number): string => `int item${n}(int a) {\n  return ${before(n)}(a + ${n}) * 2;\n}\n`;
const cHolding = (expression: string): string => `int held = ${expression};\n`;

export const FORMATS: Record<string, Format> = {
  ts: {
    item: (n) => `export function item${n}(a: number): number {\n  return ${before(n)}(a + ${n}) * 2;\n}\n`,
    holding: (expression) => `export const held = ${expression};\n`,
  },
  py: {
    item: (n) => `def item${n}(a):\n    return ${before(n)}(a + ${n}) * 2\n\n`,
    holding: (expression) => `held = ${expression}\n`,
  },
  go: {
    start: 'package big\n',
    item: (n) => `func item${n}(a int) int {\n\treturn ${before(n)}(a+${n}) * 2\n}\n`,
    holding: (expression) => `package big\nvar held = ${expression}\n`,
  },
  rs: {
    item: (n) => `fn item${n}(a: i32) -> i32 {\n    ${before(n)}(a + ${n}) * 2\n}\n`,
    holding: (expression) => `const HELD: i32 = ${expression};\n`,
  },
  java: {
    start: 'class Big {\n',
    item: cFunction,
    end: '}\n',
    holding: (expression) => `class Held { ${cHolding(expression)} }\n`,
  },
  c: { item: cFunction, holding: cHolding },
  cpp: { item: cFunction, holding: cHolding },
  rb: {
    item: (n) => `def item${n}(a)\n  ${before(n)}(a + ${n}) * 2\nend\n`,
    holding: (expression) => `HELD = ${expression}\n`,
  },
  json: { start: '{\n', item: (n) => `  "item${n}": { "a": ${n} },\n`, end: '  "last": 0\n}\n' },
  yaml: { item: (n) => `item${n}:\n  a: ${n}\n` },
  toml: { item: (n) => `[item${n}]\na = ${n}\n` },
  md: { item: (n) => `# item${n}\n\nIt follows ${before(n)}.\n\n` },
};

/** Exactly this many bytes. */
export function sourceOfSize({ start = '', item, end = '' }: Format, bytes: number): string {
  let text = start;
  for (let n = 0; text.length + item(n).length + end.length <= bytes; n++) text += item(n);
  return (text + end).padEnd(bytes, '\n');
}
