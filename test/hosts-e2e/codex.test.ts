import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { BODY_MARK, LEDGER } from '../hook/ledger.ts';
import { writeFiles } from '../support/files.ts';
import { ANSWER, GUIDE, MOCK, pinnedHost, type Step, stage, TOOL_RESULT, UNSHARE } from './stage.ts';

/** What approving the hooks with /hooks would add to the user's settings. */
async function approvals(command: string[], cwd: string, env: Record<string, string>) {
  const server = spawn('unshare', [...UNSHARE, ...command, 'app-server'], {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  try {
    for await (const line of createInterface(server.stdout)) {
      const { id, result } = JSON.parse(line);
      if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [cwd] } });
      if (id !== 2) continue;
      const hooks: { key: string; currentHash: string }[] = result.data[0].hooks;
      return hooks
        .map(({ key, currentHash }) => `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`)
        .join('');
    }
    throw new Error('Codex listed no hooks.');
  } finally {
    server.kill();
  }
}

const script = (label: string, call: string): Step => ({ label, name: 'exec', input: `text(await ${call})` });
const shell = (label: string, cmd: string) =>
  script(
    label,
    `tools.exec_command(${JSON.stringify({ cmd, max_output_tokens: 20000 })}).then(({ output }) => output)`,
  );

test('Codex gets the tools, the answer and advice, and can still edit', async (context) => {
  const codex = [process.execPath, join(pinnedHost(context, '@openai/codex'), 'bin', 'codex.js')];
  const { shop, home, env, converse, totals } = stage('codex');
  writeFiles(home, {
    '.codex/config.toml': [
      'model_provider = "mock"',
      `[model_providers.mock]\nname = "mock"\nbase_url = "${MOCK}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"`,
      `[projects.${JSON.stringify(shop.root)}]\ntrust_level = "trusted"\n`,
    ].join('\n'),
  });
  appendFileSync(join(home, '.codex/config.toml'), await approvals(codex, shop.root, env));
  const patch =
    '*** Begin Patch\n*** Update File: src/ledger.ts\n@@\n-export class Ledger {\n+export class Book {\n*** End Patch';
  const listing =
    'new Promise((done) => setTimeout(done, 300)).then(() => ALL_TOOLS.map(({ name }) => name).join(" "))';
  const seen = await converse([...codex, 'exec', '--sandbox', 'workspace-write', 'go'], { MOCK_KEY: 'dummy' }, [
    { ...script('tools', listing), until: 'mcp__sextant__read_code' },
    shell('grep', 'grep -rn salesTax src'),
    script('tool', 'tools.mcp__sextant__read_code({ symbol: "salesTax" }).then(({ content }) => content[0].text)'),
    shell('cat', 'cat src/ledger.ts'),
    script('edit', `tools.apply_patch(${JSON.stringify(patch)})`),
  ]);
  expect(seen.opening).toMatch(GUIDE);
  expect(seen.resultOf('tools')).toContain('mcp__sextant__context_for_task');
  expect(seen.resultOf('grep')).toMatch(ANSWER);
  expect(seen.resultOf('grep')).toContain('src/cart.ts:1:import { salesTax }');
  expect(seen.resultOf('tool')).toMatch(TOOL_RESULT);
  expect(seen.resultOf('cat')).toContain(BODY_MARK);
  expect(seen.resultOf('cat')).toMatch(/reading all of src\/ledger\.ts costs about \d+ tokens/);
  expect(shop.read('src/ledger.ts')).toBe(LEDGER.replace('class Ledger', 'class Book'));
  expect(new Set(totals().by_day.map(({ host }: { host: string }) => host))).toEqual(new Set(['codex']));
  expect(totals().totals).toMatchObject({ advised: 2, advice_taken: 1, substituted: 0 });
});
