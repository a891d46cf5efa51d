import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { opencodePlugin } from '../../src/hosts/agents/opencode-plugin.ts';
import { hookCommand } from '../../src/hosts/launch.ts';
import { scratchFolder } from '../support/files.ts';
import { needs } from '../support/programs.ts';

const AWKWARD = "it's $HOME `x` & (é)";

test.for([
  ['sh', 'posix'],
  ['bash', 'posix'],
  ['bash', 'any-unix'],
] as const)('in %s, the %s command passes everything through, and fails in silence', ([shell, kind], context) => {
  needs(context, shell, ['-c', 'true']);
  const folder = scratchFolder({
    [`${AWKWARD}/echo.cjs`]: "console.log(process.argv[2], require('fs').readFileSync(0, 'utf8'))",
    'crash.cjs': "throw new Error('crash')",
    'kill.cjs': "process.kill(process.pid, 'SIGKILL')",
  });
  const run = (...words: string[]) => {
    const { status, stdout, stderr } = spawnSync(shell, ['-c', hookCommand(words, kind)], {
      input: '{}',
      encoding: 'utf8',
    });
    return [status, stdout, stderr];
  };
  expect(run(process.execPath, join(folder, AWKWARD, 'echo.cjs'), AWKWARD)).toEqual([0, `${AWKWARD} {}\n`, '']);
  expect(run(join(folder, 'no node'), 'hook.cjs')).toEqual([0, '', '']);
  for (const script of ['absent.cjs', 'crash.cjs', 'kill.cjs'])
    expect(run(process.execPath, join(folder, script)), script).toEqual([0, '', '']);
});

test("opencode's plugin applies the hook's replies, and does nothing without the hook", async () => {
  const folder = scratchFolder({
    'hook.cjs': `const { event, tool } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
      console.log(JSON.stringify({ before: { deny: 'no ' + tool }, after: { output: 'outline', context: 'more' }, start: { context: 'guide' } }[event]))`,
  });
  const act = async (name: string, node: string) => {
    const plugins = scratchFolder({ [name]: opencodePlugin([node, join(folder, 'hook.cjs')]) });
    const hooks = await (await import(pathToFileURL(join(plugins, name)).href)).Sextant({ directory: folder });
    const [result, system] = [{ output: 'file' }, []];
    await hooks['tool.execute.after']({ tool: 'read', sessionID: 's', args: {} }, result);
    await hooks['experimental.chat.system.transform']({ sessionID: 's' }, { system });
    const denial = await hooks['tool.execute.before']({ tool: 'write', sessionID: 's' }, { args: {} }).catch(String);
    return [result.output, system, denial];
  };
  expect(await act('works.mjs', process.execPath)).toEqual(['outline\n\nmore', ['guide'], 'Error: no write']);
  expect(await act('broken.mjs', join(folder, 'no node'))).toEqual(['file', [], undefined]);
});
