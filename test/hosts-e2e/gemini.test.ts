import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BODY_MARK, LEDGER } from '../hook/ledger.ts';
import { writeFiles } from '../support/files.ts';
import { ANSWER, GUIDE, MOCK, OUTLINE, pinnedHost, stage, TOOL_RESULT } from './stage.ts';

test('Gemini CLI gets the tools, the answer and the outline, and can still edit', async (context) => {
  const program = join(pinnedHost(context, '@google/gemini-cli'), 'bundle', 'gemini.js');
  const { shop, home, converse, totals } = stage('gemini');
  writeFiles(home, {
    '.gemini/settings.json': JSON.stringify({ security: { auth: { selectedType: 'gemini-api-key' } } }),
    '.gemini/trustedFolders.json': JSON.stringify({ [shop.root]: 'TRUST_FOLDER' }),
  });
  const file_path = 'src/ledger.ts';
  const edit = { file_path, instruction: 'Rename it', old_string: 'class Ledger', new_string: 'class Book' };
  const seen = await converse(
    [process.execPath, program, '--model', 'gemini-2.5-pro', '--approval-mode', 'yolo', '-p', 'go'],
    { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: MOCK },
    [
      { label: 'grep', name: 'grep_search', input: { pattern: 'salesTax' } },
      { label: 'tool', name: 'mcp_sextant_read_code', input: { symbol: 'salesTax' } },
      { label: 'shell', name: 'run_shell_command', input: { command: 'git grep -n "function checkout"' } },
      { label: 'outline', name: 'read_file', input: { file_path } },
      { label: 'overwrite', name: 'write_file', input: { file_path, content: 'export {};\n' } },
      { label: 'again', name: 'read_file', input: { file_path } },
      { label: 'edit', name: 'replace', input: edit },
    ],
  );
  expect(seen.opening).toMatch(GUIDE);
  expect(JSON.stringify(seen.request('grep').tools)).toContain('"mcp_sextant_context_for_task"');
  expect(seen.resultOf('grep')).toMatch(ANSWER);
  expect(seen.resultOf('grep')).toContain('import { salesTax }');
  expect(seen.resultOf('tool')).toMatch(TOOL_RESULT);
  expect(seen.resultOf('shell')).toContain('checkout (Function) is at src/cart.ts:3-5');
  expect(seen.resultOf('outline')).toMatch(OUTLINE);
  expect(JSON.stringify(seen.request('overwrite'))).not.toContain(BODY_MARK);
  expect(seen.resultOf('overwrite')).toContain('Sextant stopped this overwrite');
  expect(seen.resultOf('again')).toContain(BODY_MARK);
  expect(shop.read('src/ledger.ts')).toBe(LEDGER.replace('class Ledger', 'class Book'));
  expect(new Set(totals().by_day.map(({ host }: { host: string }) => host))).toEqual(new Set(['gemini']));
  expect(totals().totals).toMatchObject({
    advised: 2,
    advice_taken: 1,
    substituted: 1,
    overridden: 1,
    overwrites_stopped: 1,
  });
});
