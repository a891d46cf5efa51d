import { join } from 'node:path';
import { expect, type TestContext, test } from 'vitest';
import { BODY_MARK, LEDGER } from '../hook/ledger.ts';
import { ANSWER, GUIDE, MOCK, OUTLINE, pinnedHost, type Step, stage, TOOL_RESULT } from './stage.ts';

function claude(context: TestContext, hooks?: string) {
  const program = join(
    `${pinnedHost(context, '@anthropic-ai/claude-code')}-${process.platform}-${process.arch}`,
    'claude',
  );
  const staged = stage('claude', hooks);
  const file_path = join(staged.shop.root, 'src/ledger.ts');
  const env = { ANTHROPIC_BASE_URL: MOCK, ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  return {
    ...staged,
    file_path,
    read: (label: string, range = {}): Step => ({ label, name: 'Read', input: { file_path, ...range } }),
    run: (words: string[], steps: Step[]) =>
      staged.converse([program, '--permission-mode', 'default', ...words], env, steps),
  };
}

const bash = (label: string, command: string): Step => ({ label, name: 'Bash', input: { command } });
const PERMITTED = ['--allowedTools', 'mcp__sextant', 'Edit', 'Write'];

test('Claude Code gets the tools, the answer and the outline, and can still edit', async (context) => {
  const { shop, run, read, file_path, totals } = claude(context);
  // This model must read a file before it edits it, so an outline has to count as a read.
  const seen = await run(
    ['-p', 'go', '--model', 'claude-sonnet-4-5', ...PERMITTED],
    [
      { ...bash('ready', 'sleep 0.2'), until: 'mcp__sextant__read_code' },
      bash('grep', 'grep -rn "salesTax" src | head'),
      { label: 'tool', name: 'mcp__sextant__read_code', input: { symbol: 'salesTax' } },
      read('outline'),
      { label: 'overwrite', name: 'Write', input: { file_path, content: 'export {};\n' } },
      { label: 'edit', name: 'Edit', input: { file_path, old_string: 'class Ledger', new_string: 'class Book' } },
      read('again'),
    ],
  );
  expect(seen.opening).toMatch(GUIDE);
  // With their schemas, or by name for ToolSearch if the server missed the first request on a busy machine.
  expect(JSON.stringify(seen.request('ready'))).toMatch(/(?:"name":"|\\n)mcp__sextant__context_for_task/);
  expect(seen.resultOf('grep')).toMatch(ANSWER);
  expect(seen.resultOf('grep')).toContain('src/cart.ts:1:import { salesTax }');
  expect(seen.resultOf('tool')).toMatch(TOOL_RESULT);
  expect(seen.resultOf('outline')).toMatch(OUTLINE);
  expect(JSON.stringify(seen.request('edit'))).not.toContain(BODY_MARK);
  expect(seen.resultOf('overwrite')).toContain('Sextant stopped this overwrite');
  expect(seen.resultOf('again')).toContain(BODY_MARK);
  expect(shop.read('src/ledger.ts')).toBe(LEDGER.replace('class Ledger', 'class Book'));
  expect(totals().by_day.map(({ host }: { host: string }) => host)).toContain('claude');
  expect(totals().totals).toMatchObject({
    advised: 1,
    advice_taken: 1,
    substituted: 1,
    overridden: 1,
    overwrites_stopped: 1,
  });
});

test('Claude Code: cat is a read too, a subagent starts afresh, and no permission is widened', async (context) => {
  const { shop, run, read } = claude(context);
  const seen = await run(
    ['-p', 'go'],
    [
      bash('cat', 'cd src && cat ledger.ts'),
      {
        name: 'Agent',
        input: { description: 'Look', prompt: 'Look', subagent_type: 'general-purpose', run_in_background: false },
      },
      read('subagent'),
      {},
      read('again'),
      { label: 'unpermitted', name: 'Write', input: { file_path: join(shop.root, 'src/ledger.ts'), content: '' } },
    ],
  );
  expect(seen.resultOf('cat')).toMatch(OUTLINE);
  expect(seen.resultOf('subagent')).toMatch(OUTLINE);
  expect(JSON.stringify(seen.request('subagent'))).toContain(
    'Start a task with context_for_task.\\nPrefer search and navigate',
  );
  expect(seen.resultOf('again')).toContain(BODY_MARK);
  expect(seen.resultOf('unpermitted')).toMatch(/permission/i);
  expect(shop.read('src/ledger.ts')).toBe(LEDGER);
});

test('Claude Code is told again after a compaction, and with --hooks=advise gets the real file', async (context) => {
  const { run, read } = claude(context, '--hooks=advise');
  const grep = (label: string) => bash(label, 'grep -rn salesTax src');
  const before = await run(['-p', 'go'], [grep('first'), grep('second'), read('read')]);
  expect(before.resultOf('first')).toMatch(ANSWER);
  expect(before.resultOf('second')).not.toMatch(ANSWER);
  expect(before.resultOf('read')).toContain(BODY_MARK);
  expect(before.resultOf('read')).toMatch(/reading all of src\/ledger\.ts costs about \d+ tokens/);
  await run(['-p', '/compact', '--continue'], []);
  const after = await run(['-p', 'go on', '--continue'], [grep('third')]);
  expect(after.resultOf('third')).toMatch(ANSWER);
});
