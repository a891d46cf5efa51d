// A scratch user with a project, on which a real `sextant init` has been run, and a real host to run there offline.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, type TestContext } from 'vitest';
import { FILES } from '../hook/ledger.ts';
import { scratchFolder } from '../support/files.ts';
import { needs } from '../support/programs.ts';
import { CLI, project } from '../support/project.ts';
import pinned from './pinned/package.json' with { type: 'json' };

export interface Step {
  label?: string;
  name?: string;
  namespace?: string;
  input?: object | string;
  until?: string;
}

/** Any port is free in a new namespace. */
const PORT = 8901;
export const MOCK = `http://127.0.0.1:${PORT}`;
export const UNSHARE = process.getuid?.() === 0 ? ['--net'] : ['--map-root-user', '--net'];

/** The folder of a pinned host's package. It is never looked for on PATH, where the user's own would be. */
export function pinnedHost(context: TestContext, name: keyof typeof pinned.dependencies) {
  const install = process.env.SEXTANT_TEST_HOSTS;
  if (!install) context.skip('SEXTANT_TEST_HOSTS does not name an install of test/hosts-e2e/pinned');
  const folder = join(install ?? '', 'node_modules', name);
  const manifest = join(folder, 'package.json');
  const version = existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version;
  if (version !== pinned.dependencies[name]) context.skip(`${name} ${pinned.dependencies[name]} is not in ${install}`);
  needs(context, 'unshare', [...UNSHARE, 'ip', 'link', 'set', 'lo', 'up']);
  return folder;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

export function stage(target: string, hooks = '--hooks') {
  const shop = project(FILES, { git: true });
  const home = scratchFolder();
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, TMPDIR: scratchFolder() };
  const sextant = (...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
      cwd: shop.root,
      env,
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  };
  sextant('init', `--target=${target}`, hooks);

  async function converse(command: string[], own: Record<string, string>, steps: Step[]) {
    const runner = [...UNSHARE, process.execPath, join(import.meta.dirname, 'offline.mjs')];
    const running = promisify(execFile)('unshare', runner, { maxBuffer: 2 ** 28 });
    running.child.stdin?.end(JSON.stringify({ command, cwd: shop.root, env: { ...env, ...own }, steps, port: PORT }));
    const { status, log, turns } = JSON.parse((await running).stdout);
    expect(status, log).toBe(0);
    const at = (label: string) => {
      const position = turns.findLastIndex(({ after }: { after?: string }) => after === label);
      expect(position, `no request followed "${label}"\n${log}`).toBeGreaterThan(0);
      return turns[position].body;
    };
    return {
      /** Every text in the first request. */
      opening: textsIn(turns[0].body).join('\n'),
      request: at,
      /** What the model was sent after the last thing that it said, once this step had run. */
      resultOf(label: string) {
        const { messages, input, contents } = at(label);
        const history: { role?: string; type?: string }[] = messages ?? input ?? contents;
        const said = history.findLastIndex(
          ({ role = '', type = '' }) => /^(assistant|model)$/.test(role) || /_call$/.test(type),
        );
        return textsIn(history.slice(said + 1)).join('\n');
      },
    };
  }

  return { shop, home, env, converse, totals: () => JSON.parse(sextant('hook-stats', '--json')) };
}

export const GUIDE = /Toolchain: npm, vitest\.\nSextant's tools answer/;
export const ANSWER =
  /salesTax \(Function\) is at src\/tax\.ts:1-3\n.*\nCallers include: checkout src\/cart\.ts:4\n_meta /;
export const OUTLINE = /Sextant outline, NOT the file's text[\s\S]*1-5 .*Ledger/;
export const TOOL_RESULT = /return amount \* 0\.2[\s\S]*\n_meta \{"tokens_used":\d+/;
