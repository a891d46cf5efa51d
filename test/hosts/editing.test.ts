// However a file is laid out, our part goes in without disturbing it and comes out leaving the same bytes.
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { type Part, withoutPart, withPart } from '../../src/hosts/setup/parts.ts';
import { emptyMemory } from '../../src/hosts/setup/record.ts';
import { ruleBlock } from '../../src/hosts/setup/rule.ts';
import { SCRIPT } from './machine.ts';

const RUNS = { seed: 8, numRuns: 300 };
const ENTRY = { command: process.execPath, args: [SCRIPT, 'serve', 'C:\\é "#"'], env: { SEXTANT_HOME: '/x' } };
const server = (at: string[], syntax: 'jsonc' | 'toml'): Part => ({
  kind: 'server',
  file: '',
  at,
  syntax,
  entry: () => ENTRY,
});
const HOOKS: Part = {
  kind: 'hooks',
  file: '',
  at: ['hooks'],
  syntax: 'jsonc',
  wanted: {
    events: { Pre: 'Read', Start: '' },
    layout: 'grouped',
    handler: { command: 'hook.cjs || : sextant hook-check' },
  },
};

const gap = fc
  .array(fc.constantFrom('', ' ', '\t', '\n', '\n  ', '\r\n\t', '/* , } */', '// , ]\n', ' // c \r\n'), {
    maxLength: 2,
  })
  .map((parts) => parts.join(''));

function container(open: string, close: string, members: fc.Arbitrary<string>[]) {
  const spaced = members.map((member) =>
    fc.option(
      fc.tuple(gap, member, gap).map((parts) => parts.join('')),
      { freq: 3 },
    ),
  );
  return fc.tuple(fc.tuple(...spaced), fc.boolean(), gap).map(([all, hasComma, last]) => {
    const present = all.filter((member) => member !== null);
    return open + present.join(',') + (hasComma && present.length > 0 ? ',' : '') + last + close;
  });
}

const property = (key: string, value: fc.Arbitrary<string>) =>
  fc.tuple(gap, value).map(([space, text]) => `"${key}":${space}${text}`);
const plain = (key: string) => property(key, fc.constantFrom('1', '"}//"', '[]', '{"command":"x"}'));
const object = (...members: fc.Arbitrary<string>[]) => container('{', '}', members);

const jsonDocument = fc
  .tuple(
    gap,
    fc.option(
      object(
        plain('a'),
        property(
          'servers',
          object(
            plain('b'),
            property('sextant', object(property('command', fc.constant('"old"')), plain('c'))),
            plain('d'),
          ),
        ),
        property('hooks', object(property('Pre', container('[', ']', [object(plain('e'))])), plain('f'))),
        plain('g'),
      ),
      { freq: 20 },
    ),
    gap,
  )
  .map((parts) => parts.join(''));

function roundTrip(original: string, parts: Part[], check: (text: string) => void, isReversed = true) {
  const memory = emptyMemory();
  const putAll = (text: string) => parts.reduce((current, part) => withPart(part, current, memory), text);
  const edited = putAll(original);
  check(edited);
  expect(putAll(edited)).toBe(edited);
  const stored = JSON.parse(JSON.stringify(memory));
  const order = isReversed ? parts.toReversed() : parts;
  expect(order.reduce((text, part) => withoutPart(part, text, stored) ?? 'deleted', edited)).toBe(original);
}

test('JSON with comments', () => {
  fc.assert(
    fc.property(jsonDocument, (original) => {
      roundTrip(original, [server(['servers', 'sextant'], 'jsonc'), HOOKS], (text) => {
        const errors: never[] = [];
        const [before = {}, after] = [parseJsonc(original), parseJsonc(text, errors, { allowTrailingComma: true })];
        expect(errors).toEqual([]);
        const ours = { hooks: [HOOKS.wanted.handler] };
        expect(after).toEqual({
          ...before,
          servers: { ...before.servers, sextant: { ...before.servers?.sextant, ...ENTRY } },
          hooks: { ...before.hooks, Pre: [...(before.hooks?.Pre ?? []), { matcher: 'Read', ...ours }], Start: [ours] },
        });
        const comments = (source: string) => source.match(/\/\* , \} \*\/|\/\/ (, \]|c )/g);
        expect(comments(text)).toEqual(comments(original));
      });
    }),
    RUNS,
  );
});

test('TOML', () => {
  const top = fc.subarray([
    '# [mcp_servers.sextant]',
    'big = 9007199254740993',
    's = """\n[mcp_servers.sextant]\n# x\n"""',
    '"a=b" = [\n  [1], # c\n]',
    '',
  ]);
  const servers = fc.constantFrom(
    '',
    'mcp_servers = {}',
    'mcp_servers = {a={command="x"}} # c',
    'mcp_servers.a.command = "x"',
    'mcp_servers.sextant.command = "old"',
    '[mcp_servers]\na = { command = "x" }',
    '[mcp_servers]\nsextant = {command = "old", t = 1.5}',
    '[mcp_servers.sextant-2]\ncommand = "x"',
    `[ mcp_servers . 'sextant' ] # c\n  command='old#' # c\n\n[mcp_servers.sextant.env]\nA = "1"`,
  );
  const rest = fc.subarray(['[[list]]\nwhen = 2020-01-01', '# End', '']);
  const plainly = (text: string) =>
    JSON.parse(
      JSON.stringify(parseToml(text, { integersAsBigInt: 'asNeeded' }), (_, value) =>
        typeof value === 'bigint' ? `${value}` : value,
      ),
    );
  fc.assert(
    fc.property(top, servers, rest, fc.constantFrom('\n', '\r\n'), (first, middle, last, eol) => {
      const original = [...first, middle, ...last].join('\n').replaceAll('\n', eol);
      roundTrip(original, [server(['mcp_servers', 'sextant'], 'toml')], (text) => {
        const { mcp_servers: { sextant = {}, ...others } = {}, ...before } = plainly(original);
        const entry = { ...sextant, ...ENTRY, env: { ...sextant.env, ...ENTRY.env } };
        expect(plainly(text)).toEqual({ ...before, mcp_servers: { ...others, sextant: entry } });
        expect(text.match(/# (c|End)/g)).toEqual(original.match(/# (c|End)/g));
      });
    }),
    RUNS,
  );
});

test('rules and ignore files, in either order', () => {
  const text = fc.array(fc.constantFrom('# Title', ' ', '\n', '\r\n', '<!-- sextant:start -->', '$&'), {
    maxLength: 6,
  });
  const parts: Part[] = [
    { kind: 'rule', file: '', at: [], text: ruleBlock([]) },
    { kind: 'ignore', file: '', at: ['/a.json'] },
    { kind: 'ignore', file: '', at: ['/a.jsonc'] },
  ];
  fc.assert(
    fc.property(text, fc.boolean(), (pieces, isReversed) => {
      roundTrip(pieces.join(''), parts, (edited) => expect(edited).toMatch(/^\/a\.json\r?$/m), isReversed);
    }),
    RUNS,
  );
});
