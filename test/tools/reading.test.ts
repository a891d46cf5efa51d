import { describe, expect, test } from 'vitest';
import { project } from '../support/project.ts';
import { SHOP } from './shop.ts';

const ids = (rows: { id: string }[]) => rows.map(({ id }) => id);

describe('naming a symbol', () => {
  test.for([
    ['src/cart.ts::Cart.total#Method', 'src/cart.ts::Cart.total#Method'],
    ['Cart.total', 'src/cart.ts::Cart.total#Method'],
    ['Cart::total', 'src/cart.ts::Cart.total#Method'],
    ['GiftCart.total', 'src/cart.ts::Cart.total#Method'],
    ['cart.ts::Cart.total', 'src/cart.ts::Cart.total#Method'],
    ['src\\tax.ts::taxRate', 'src/tax.ts::taxRate#Function'],
    ['src/cart.ts:7', 'src/cart.ts::Cart.total#Method'],
    ['tax.taxRate()', 'src/tax.ts::taxRate#Function'],
    ['total', 'src/report.ts::total#Function'],
  ])('%s', async ([typed, id]) => {
    const { symbols, _meta } = await project(SHOP).call('symbol', { name: typed });
    expect([ids(symbols), _meta.warnings]).toEqual([[id], undefined]);
  });

  test('equal matches are named in a warning', async () => {
    const { _meta } = await project({ 'a.py': 'def run(): pass', 'b.py': 'def run(): pass' }).call('read_code', {
      target: 'run',
    });
    expect(_meta.warnings_v2).toMatchObject([
      { code: 'ambiguous_match', data: { candidates: ['a.py::run#Function', 'b.py::run#Function'] } },
    ]);
  });

  test('a near miss suggests the closest name', async () => {
    expect(await project(SHOP).call('trace', { symbol: 'taxRaet' })).toMatchObject({
      symbol: null,
      callers: [],
      coverage: { complete: false },
      _meta: {
        empty_reason: 'target_not_resolved',
        diagnosis_v2: [{ data: { suggestions: ['src/tax.ts::taxRate#Function'] } }],
      },
    });
  });
});

describe('search', () => {
  test('splits names, stems bodies, and falls back to any word', async () => {
    const shop = project(SHOP);
    for (const query of [
      'taxRate',
      'tax_rate',
      'taxrate',
      'regions taxed',
      'taxRa',
      'sales zebra',
      'what is the tax of a region',
    ]) {
      expect((await shop.call('search', { query })).results[0].name, query).toBe('taxRate');
    }
  });

  test.for(['"', 'tax"rate', 'NOT tax', 'tax AND', 'name: *', 'NEAR(a b)', "'; DROP TABLE symbols; --", '^-{x}', '\0'])(
    '%j is plain text',
    async (query) => {
      expect((await project(SHOP).call('search', { query })).error).toBeUndefined();
    },
  );

  test('text and regex hits name the enclosing symbol, in any text file', async () => {
    const shop = project(SHOP);
    expect((await shop.call('search', { query: 'rate(this', mode: 'text' })).results).toMatchObject([
      { id: 'src/cart.ts::Cart.total#Method', line: 7 },
    ]);
    expect((await shop.call('search', { query: 'note \\w+ tax', mode: 'regex' })).results).toMatchObject([
      { file_path: 'notes.xyz', line: 1 },
    ]);
    expect((await shop.call('search', { query: 'rate(', mode: 'regex' })).error.message).toMatch(
      /not a valid regular expression/,
    );
  });

  test.for(['symbol', 'text'])('pages of %s results add up to the total', async (mode) => {
    const shop = project(SHOP);
    const whole = await shop.call('search', { query: 'total', mode });
    const paged = [];
    for (let offset = 0; offset < whole.total; offset += 2)
      paged.push(...(await shop.call('search', { query: 'total', mode, offset, limit: 2 })).results);
    expect(paged).toEqual(whole.results);
    expect(paged.length).toBeGreaterThan(4);
  });

  test('names the filter that emptied the result, and offers the call without it', async () => {
    const shop = project(SHOP);
    const { _meta } = await shop.call('search', { query: 'taxRate', language: 'ts', path: 'test' });
    expect(_meta).toMatchObject({
      empty_reason: 'query_too_narrow',
      next_steps: [{ tool: 'search', args: { query: 'taxRate', language: 'ts' } }],
    });
    expect((await shop.call('search', { query: 'total', path: '**/*.test.ts', kind: 'function' })).total).toBe(1);
    expect((await shop.call('search', { query: 'total', kind: 'Fnuction' }))._meta.diagnosis_v2[0].message).toMatch(
      /Did you mean Function/,
    );
  });
});

describe('read_code', () => {
  test('a symbol, an outline and a range', async () => {
    const shop = project(SHOP);
    expect(await shop.text('read_code', { symbol: 'checkout' })).toMatchInlineSnapshot(`
      "src/checkout.ts::checkout#Function 3-5
      3	export function checkout(cart: Cart) {
      4	  return cart.total();
      5	}"
    `);
    expect(await shop.text('read_code', { file: 'src/cart.ts' })).toMatchInlineSnapshot(`
      "src/cart.ts: 10 lines, 8 symbols
      2 export interface Priced
       2 total(): number
      3-9 export class Cart implements Priced
       4 items: number[]
       5 constructor(readonly region: string)
       5 readonly region: string
       6-8 total(): number
      10 export class GiftCart extends Cart"
    `);
    expect(await shop.call('read_code', { file: 'src/cart.ts', startLine: 7, end_line: 8 })).toMatchObject({
      source: '    return this.items.length * rate(this.region);\n  }',
      symbol: { name: 'total' },
    });
    expect((await shop.call('read_code', { symbol: 'notes.xyz' })).source).toBe('A note about taxRate.');
  });

  test('overloads are one symbol whose source includes the body', async () => {
    const source = ['(a: string): void;', '(a: number): void;', '(a: boolean): void;', '(a: unknown) {\n  return;\n}']
      .map((rest) => `export function put${rest}`)
      .join('\n');
    const made = project({ 'a.ts': source });
    expect((await made.call('read_code', { symbol: 'put' })).source).toBe(source);
    expect((await made.call('read_code', { file: 'a.ts' })).outline).toHaveLength(1);
  });
});

describe('trace', () => {
  test('callers through an alias, to depth 2, and uses as a value apart', async () => {
    const traced = await project(SHOP).call('trace', { id: 'taxRate' });
    expect(traced.callers.map(({ name, depth, risk }) => `${name} ${depth} ${risk}`)).toEqual([
      'total 1 CRITICAL',
      'checkout 2 HIGH',
      'cart.test.ts 2 HIGH',
      'quote 2 HIGH',
    ]);
    expect(traced).toMatchObject({ other_uses: [{ name: 'rates' }], coverage: { complete: true, unproven: 0 } });
  });

  test('a call through an interface is labelled, and a namesake is left out', async () => {
    expect(await project(SHOP).text('trace', { id: 'Cart.total', depth: 1 })).toMatchInlineSnapshot(`
      "src/cart.ts::Cart.total#Method 6-8 total(): number
      2 direct callers in 2 files, and 1 through an interface or base class. That is all that call it.
      depth 1 callers (3, CRITICAL):
      src/checkout.ts
       4 checkout: return cart.total();
       7 quote [via Priced.total]: return priced.total();
      test/cart.test.ts
       3: new Cart('west').total();
      depth 1 callees (1):
      src/tax.ts
       taxRate, from line 7: return this.items.length * rate(this.region);
      coverage: complete; checked by linker"
    `);
  });

  test("a constructor's callers build its class, or a subclass that has none", async () => {
    const { callers } = await project(SHOP).call('trace', { id: 'Cart.constructor', direction: 'inbound', depth: 1 });
    expect(callers.map(({ file_path }) => file_path)).toEqual(['src/checkout.ts', 'test/cart.test.ts']);
  });

  test('a site that cannot be proven is listed apart', async () => {
    const made = project({ 'a.py': 'class Door:\n    def shut(self): pass\n\ndef close(thing):\n    thing.shut()\n' });
    expect(await made.call('trace', { id: 'Door.shut', precise: false })).toMatchObject({
      callers: [],
      unproven: [{ name: 'close', line: 5 }],
      coverage: { complete: false, unproven: 1, checked_by: ['linker'] },
    });
  });
});

test('context gives the source, callees and imports', async () => {
  const answer = await project(SHOP).call('context', { id: 'checkout' });
  expect(answer.symbol.source).toContain('cart.total()');
  expect(ids(answer.callees)).toEqual(['src/cart.ts::Cart.total#Method']);
  expect(ids(answer.imports)).toEqual(['src/cart.ts::Cart#Class', 'src/cart.ts::Cart.total#Method']);
});

test('symbol takes several names, and says which it did not find', async () => {
  const answer = await project(SHOP).call('symbol', { ids: ['quote', 'missing', 'checkout'] });
  expect([answer.symbols.map(({ name }) => name), answer.not_found]).toEqual([['quote', 'checkout'], ['missing']]);
});

describe('context_for_task', () => {
  test.for([
    'how is the sales tax rate worked out for a region',
    'Checkout crashes\n\nError: unknown tax region given\n    at taxRate (/home/ci/shop/src/tax.ts:3:35)\n    at Cart.total (/home/ci/shop/src/cart.ts:7:32)',
  ])('finds the code for %j', async (task) => {
    const answer = await project(SHOP, { git: true }).call('context_for_task', { task });
    expect(answer.seeds[0]).toMatchObject({ name: 'taxRate', source: expect.stringContaining('return 0.2') });
    expect(answer.files[0]).toBe('src/tax.ts');
    expect(ids(answer.callers)).toContain('src/cart.ts::Cart.total#Method');
    expect(answer._meta.warnings).toBeUndefined();
  });

  test('a short question that names a type starts from that type', async () => {
    expect((await project(SHOP).call('context_for_task', { task: 'what is GiftCart for?' })).seeds[0].name).toBe(
      'GiftCart',
    );
  });

  test('starts from a seed', async () => {
    const answer = await project(SHOP).call('context_for_task', { seed_id: 'Cart.total' });
    expect([ids(answer.seeds), ids(answer.neighbors)]).toEqual([
      ['src/cart.ts::Cart.total#Method'],
      ['src/tax.ts::taxRate#Function'],
    ]);
  });

  test('cuts a long body down to the lines that matter', async () => {
    const filler = Array.from({ length: 400 }, (_, n) => `    step_${n} = compute(${n})`);
    const body = ['def pipeline():', ...filler.slice(0, 300), '    refund_voucher(expired)', ...filler.slice(300)].join(
      '\n',
    );
    const { seeds } = await project({ 'a.py': body }).call('context_for_task', {
      task: 'expired vouchers are refunded',
      max_tokens: 600,
    });
    expect(seeds[0].source).toMatch(/^def pipeline[\s\S]*…[\s\S]*refund_voucher/);
  });

  test('says when nothing matches well, or at all', async () => {
    const shop = project(SHOP);
    expect(
      (await shop.call('context_for_task', { task: 'websocket reconnect backoff jitter rows' }))._meta.warnings_v2,
    ).toMatchObject([{ code: 'weak_match' }]);
    expect(await shop.call('context_for_task', { task: 'zebra' })).toMatchObject({
      seeds: [],
      files: [],
      _meta: { empty_reason: 'no_results_in_corpus' },
    });
    expect((await shop.call('context_for_task', { task: ' ' })).error.code).toBe('invalid_argument');
    expect((await shop.call('context_for_task', { task: 'tax region failed\n'.repeat(60_000) })).seeds[0].name).toBe(
      'taxRate',
    );
  });
});

test.for([
  ['src/lib.rs', 'pub struct Wrap;\nimpl Drop for Wrap {\n    fn drop(&mut self) {}\n}\n', 'Wrap.drop'],
  ['a.cpp', 'struct Wrap {\n  bool operator==(const Wrap& other) const { return true; }\n};\n', 'a.cpp:2'],
  ['a.cpp', 'struct Wrap {\n  ~Wrap() {}\n};\n', 'a.cpp:2'],
])('callers of what the language calls unnamed are never complete: %s %#', async ([path, source, id]) => {
  const made = project({ 'Cargo.toml': '[package]\nname = "wrap"', [path]: source });
  expect((await made.call('trace', { id, precise: false })).coverage.complete).toBe(false);
});

test('an outline says whose a method is when it stands apart from its type', async () => {
  const made = project({ 'lib.rs': 'struct Wrap;\nimpl Wrap {\n    fn open(&self) {}\n}\n' });
  expect(await made.text('read_code', { file: 'lib.rs' })).toContain('3 Wrap: fn open(&self)');
});

test('a name typed as separate words comes before longer names that have them', async () => {
  const body = '\tprintln("one two three four five six")\n'.repeat(20);
  const made = project({
    'a.go': `package feeds\n\n// Refresh a feed, the feed to refresh.\nfunc RefreshFeedHelp() {}\n\nfunc RefreshFeed(store, user, agent, proxy string) {\n${body}}\n`,
  });
  expect((await made.call('search', { query: 'refresh feed' })).results[0].name).toBe('RefreshFeed');
});

test('with no language server, the definition of an imported name starts at its import', async () => {
  const made = project({
    'a.go':
      'package a\n\nimport (\n\t"net/url"\n\t"time"\n)\n\nvar _, _ = url.Parse("")\nvar _, _ = time.Parse("", "")\n',
    'b.go': 'package a\n\n// Parse is elsewhere.\n',
  });
  const { locations } = await made.call('navigate', { action: 'definition', symbol: 'time.Parse', precise: false });
  expect(locations.map(({ file_path, line }) => `${file_path}:${line}`)).toEqual(['a.go:5', 'a.go:8', 'a.go:9']);
});

test("a linter's directive is no summary", async () => {
  const made = project({ 'a.ts': '// eslint-disable-next-line max-len\n// Adds up.\nexport function sum() {}' });
  expect((await made.call('read_code', { symbol: 'sum' })).symbol.doc).toBe('Adds up.');
});
