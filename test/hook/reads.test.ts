import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeText } from '../../src/model/encoding.ts';
import { countTokens } from '../../src/tools/runtime/tokens.ts';
import { writeFiles } from '../support/files.ts';
import { conversation, indexed, metaOf } from './conversation.ts';
import { BODY_MARK, FILES, LEDGER } from './ledger.ts';

const LABEL = "[Sextant outline, NOT the file's text]";
const STOPPED = 'Sextant stopped this overwrite';

test('a whole read of a large file becomes a labelled outline, and the same read again is real', async () => {
  const shop = await indexed();
  const chat = conversation(shop);
  expect(chat.before('Read', { file_path: join(shop.root, 'src/ledger.ts') })).toBeUndefined();
  expect(chat.read('src/ledger.ts', { offset: 1, limit: 10 })).toBeUndefined();
  const outline = chat.read() ?? '';
  expect(outline).toContain(`${LABEL} src/ledger.ts has 581 lines`);
  expect(outline).toContain('repeat this same read for the whole file');
  expect(outline).toContain('\n1-5 Ledger\n 2-4 close\n7-23 applyRule0\n');
  expect(outline).not.toContain(BODY_MARK);
  expect(countTokens(outline)).toBeLessThan(0.15 * countTokens(LEDGER));
  const [{ tool, args }] = metaOf(outline).next_steps;
  expect((await shop.call(tool, args)).source).toContain(`function ${args.symbol}(`);
  expect(chat.read()).toBeUndefined();
  chat.start('compact');
  expect(chat.read()).toBeUndefined();
  expect(conversation(shop).read('src/ledger.ts', { allow_large: true })).toBeUndefined();
});

test('cat alone is replaced, and beside other output it is only advised on', async () => {
  const shop = await indexed();
  const cat = (command: string, stderr = '') =>
    conversation(shop).after('Bash', { command }, { stdout: LEDGER, stderr });
  expect(cat('cat src/ledger.ts')).toContain(LABEL);
  expect(cat('cat src/ledger.ts src/tax.ts')).toMatch(/^Sextant: reading all of src\/ledger\.ts/);
  expect(cat('cat src/ledger.ts', 'cat: read error')).not.toContain(LABEL);
  expect(cat('sed -n 1,900p src/ledger.ts')).toBeUndefined();
});

test('a host that withholds a repeated read is given the real text to show', async () => {
  const shop = await indexed();
  const chat = conversation(shop);
  const repeat = () => chat.after('Read', { file_path: join(shop.root, 'src/ledger.ts') }, { type: 'file_unchanged' });
  chat.read();
  expect(repeat()).toBe(LEDGER);
  expect(repeat()).toBeUndefined();
});

test('only an overwrite of a file seen as nothing but an outline is stopped', async () => {
  const shop = await indexed();
  const chat = conversation(shop);
  expect(chat.write()).toBeUndefined();
  chat.read();
  chat.start('compact');
  expect(chat.write()).toContain(STOPPED);
  expect(chat.write('src/../src/ledger.ts')).toContain(STOPPED);
  expect(chat.shell("cat > src/ledger.ts <<'EOF'\nexport {};\nEOF")).toContain(STOPPED);
  expect(chat.before('Edit', { file_path: join(shop.root, 'src/ledger.ts') })).toBeUndefined();
  expect(chat.write('src/tax.ts')).toBeUndefined();
  expect(conversation(shop).write()).toBeUndefined();
  // What a subagent reads, its parent has not seen.
  const subagent = conversation(shop, { ...chat.base, agent_id: 'a1' });
  expect([subagent.read(), subagent.read(), subagent.write()]).toEqual([
    expect.stringContaining(LABEL),
    undefined,
    undefined,
  ]);
  expect(chat.write()).toContain(STOPPED);
  chat.read();
  expect(chat.write()).toBeUndefined();
});

test('the guard ends with a ranged read or with the file, and never covers what the model wrote', async () => {
  const shop = await indexed();
  const [ranged, author, deleter] = [conversation(shop), conversation(shop), conversation(shop)];
  ranged.read();
  ranged.read('src/ledger.ts', { limit: 20 });
  expect(ranged.write()).toBeUndefined();
  author.write('src/ledger.ts', LEDGER);
  expect([author.read(), author.write()]).toEqual([undefined, undefined]);
  expect(deleter.read()).toContain(LABEL);
  shop.remove('src/ledger.ts');
  expect(deleter.write()).toBeUndefined();
});

test("source from read_code ends the guard, but not its outline or another file's source", async () => {
  const shop = await indexed({ ...FILES, 'old/src/ledger.ts': 'export function old() {}' });
  const chat = conversation(shop);
  const readCode = async (args: Record<string, unknown>) =>
    chat.after('mcp__sextant__read_code', args, [{ type: 'text', text: await shop.text('read_code', args) }]);
  chat.read();
  await readCode({ file: 'src/ledger.ts' });
  await readCode({ symbol: 'old/src/ledger.ts::old' });
  expect(chat.write()).toContain(STOPPED);
  await readCode({ symbol: 'Ledger.close' });
  expect(chat.write()).toBeUndefined();
});

test('--advise never substitutes or stops, and advises once', async () => {
  const shop = await indexed();
  const chat = conversation(shop, {}, { words: ['--advise'] });
  const advice = chat.before('Read', { file_path: join(shop.root, 'src/ledger.ts') });
  expect(metaOf(advice).next_steps).toEqual([
    { tool: 'read_code', args: { file: 'src/ledger.ts' }, why: 'its outline' },
  ]);
  expect([chat.read(), chat.read(), chat.write()]).toEqual([undefined, undefined, undefined]);
  expect(conversation(shop, { session_id: undefined }).read()).not.toContain(LABEL);
});

test('a changed file is never outlined, even at the same size, and its next read is real too', async () => {
  const shop = await indexed();
  shop.write({ 'src/ledger.ts': LEDGER.replace('Ledger', 'Legder') });
  const chat = conversation(shop);
  expect(chat.read()).toBeUndefined();
  await shop.refresh();
  expect(chat.read()).toBeUndefined();
  expect(conversation(shop).read()).toContain('1-5 Legder');
});

test('small files, prose, and code that an outline would not map are left alone', async () => {
  const script = `function one() {}\nfunction two() {}\n${'console.log(one(), two());\n'.repeat(1_000)}`;
  const shop = await indexed({ ...FILES, 'notes.md': '# Part\nSome words.\n'.repeat(2_000), 'script.js': script });
  for (const path of ['src/tax.ts', 'notes.md', 'script.js'])
    expect(conversation(shop).read(path), path).toBeUndefined();
});

test('a file with too many symbols to list keeps its longest, and says how many there are', async () => {
  const stubs = Array.from({ length: 2_000 }, (_, number) => `export const stub${number} = () => ${number};\n`);
  const outline = conversation(await indexed({ 'src/ledger.ts': stubs.join('') + LEDGER })).read();
  expect(outline).toMatch(/\n\d+ of its 2034 symbols.*applyRule31\n/s);
  expect(outline?.length).toBeLessThan(7_500);
});

test("the threshold is the project's, else the user's, and a bad one is reported by the tools", async () => {
  const shop = await indexed();
  writeFiles(shop.engine.home.path, { 'config.json': '{ "hook": { "large_file_tokens": 9000 } }' });
  expect(conversation(shop).read()).toBeUndefined();
  shop.write({ 'sextant.json': '\uFEFF{ "hook": { "large_file_tokens": 1000, "large": 1 }, /* ours */ }' });
  expect(conversation(shop).read()).toContain(LABEL);
  expect((await shop.call('index'))._meta.warnings.join()).toContain('"large" is not a setting');
  shop.write({ 'sextant.json': '{ "hook": { "large_file_tokens": "big" } }' });
  expect(conversation(shop, {}, { mayFail: true }).read()).toBeUndefined();
  expect((await shop.call('index')).error.message).toContain('"hook.large_file_tokens" must be a whole number');
});

test('a file as people save it gives the same outline', async () => {
  const saved = {
    'src/crlf.ts': LEDGER.replaceAll('\n', '\r\n'),
    'src/bom.ts': `\uFEFF${LEDGER}`,
    'src/wide.ts': encodeText({ text: LEDGER, encoding: 'utf16le-bom' }) ?? '',
    "src/größe (1) 'x'.ts": Buffer.from(LEDGER.replace('midnight', 'minuit, é'), 'latin1'),
  };
  const chat = conversation(await indexed({ ...FILES, ...saved }));
  const listing = (path?: string) => chat.read(path)?.split('\n').slice(2, -1);
  const clean = listing();
  expect(clean).toHaveLength(35);
  for (const path of Object.keys(saved)) expect(listing(path), path).toEqual(clean);
});
