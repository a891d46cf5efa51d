// The built hook, called as a host calls it.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { assetPath } from '../../src/model/assets.ts';
import type { Files } from '../support/files.ts';
import { project, type TestProject } from '../support/project.ts';
import { FILES } from './ledger.ts';

export const HOOK = assetPath('hook.cjs');

export async function indexed(files: Files = FILES) {
  const made = project(files, { ownHome: true });
  await made.refresh();
  return made;
}

/** The reply, or undefined for silence. A failure that the hook swallows fails the test, unless it is expected. */
export function ask(shop: TestProject, payload: object, { words = [] as string[], mayFail = false } = {}) {
  const env = { ...shop.env, SEXTANT_DEBUG: mayFail ? '' : '1' };
  const input = JSON.stringify(payload);
  const { status, stdout, stderr } = spawnSync(process.execPath, [HOOK, ...words], { input, env, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).not.toMatch(/"allow"|[^\n -~]/);
  return stdout === '' ? undefined : JSON.parse(stdout);
}

/** A conversation in Claude Code. Each call gives the text that the hook has for the model, if any. */
export function conversation(shop: TestProject, fields: object = {}, options: Parameters<typeof ask>[2] = {}) {
  const base = { session_id: randomUUID(), cwd: shop.root, ...fields };
  const send = (hook_event_name: string, rest: object): string | undefined => {
    const said = ask(shop, { ...base, hook_event_name, ...rest }, options)?.hookSpecificOutput;
    const replaced = said?.updatedToolOutput;
    return said?.additionalContext ?? said?.permissionDecisionReason ?? replaced?.file?.content ?? replaced?.stdout;
  };
  const before = (tool_name: string, tool_input: object) => send('PreToolUse', { tool_name, tool_input });
  const after = (tool_name: string, tool_input: object, tool_response: unknown) =>
    send('PostToolUse', { tool_name, tool_input, tool_response });
  return {
    base,
    before,
    after,
    start: (source = 'startup') => send('SessionStart', { source }),
    shell: (command: string) => before('Bash', { command }),
    read(path = 'src/ledger.ts', range: { offset?: number; limit?: number; allow_large?: boolean } = {}) {
      const file_path = join(shop.root, path);
      const content = readFileSync(file_path, 'utf8').split('\n').slice(0, range.limit).join('\n');
      return after('Read', { file_path, ...range }, { type: 'text', file: { filePath: file_path, content } });
    },
    write: (path = 'src/ledger.ts', content = 'export {};') =>
      before('Write', { file_path: join(shop.root, path), content }),
  };
}

export function metaOf(text: string | undefined) {
  return JSON.parse(text?.split('\n_meta ')[1] ?? '');
}
