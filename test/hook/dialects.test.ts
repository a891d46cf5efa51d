// Each host's payloads, with the fields by which it is told from the others.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookUsageByDay } from '../../src/store/hook-usage.ts';
import type { TestProject } from '../support/project.ts';
import { ask, indexed } from './conversation.ts';
import { LEDGER } from './ledger.ts';

const ANSWER = expect.stringContaining('salesTax (Function) is at src/tax.ts');
const ADVICE = expect.stringContaining('reading all of src/ledger.ts');
const OUTLINE = expect.stringContaining('Sextant outline');
const GUIDE = expect.stringContaining('context_for_task');
const STOPPED = expect.stringContaining('stopped this overwrite');

const context = (hookEventName: string, additionalContext: unknown) => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});
const call = (hook_event_name: string, tool_name: string, tool_input: object, tool_response?: object) => ({
  hook_event_name,
  tool_name,
  tool_input,
  tool_response,
});

async function check(
  host: string,
  script: (shop: TestProject, file: string) => [base: object, ...steps: [object, object?][]],
) {
  const shop = await indexed();
  const [base, ...steps] = script(shop, join(shop.root, 'src/ledger.ts'));
  for (const [payload, reply] of steps)
    expect(ask(shop, { ...base, ...payload }), JSON.stringify(payload).slice(0, 200)).toEqual(reply);
  expect(new Set(hookUsageByDay(shop.engine.home).map((day) => day.host))).toEqual(new Set([host]));
}

test('Claude Code', () =>
  check('claude', ({ root }, file_path) => [
    { session_id: 's', cwd: root, transcript_path: '/home/a/.claude/projects/p/s.jsonl' },
    [call('PreToolUse', 'Grep', { pattern: 'salesTax' }), context('PreToolUse', ANSWER)],
    [
      call('PostToolUse', 'Bash', { command: 'cat src/ledger.ts' }, { stdout: LEDGER, persistedOutputPath: '/saved' }),
      {
        hookSpecificOutput: {
          hookEventName: 'PostToolUse',
          updatedToolOutput: { stdout: OUTLINE, stderr: '', interrupted: false, isImage: false },
        },
      },
    ],
    [
      call('PreToolUse', 'Write', { file_path, content: '' }),
      {
        hookSpecificOutput: {
          hookEventName: 'PreToolUse',
          permissionDecision: 'deny',
          permissionDecisionReason: STOPPED,
        },
      },
    ],
    [{ hook_event_name: 'Stop' }],
  ]));

test('Codex', () =>
  check('codex', ({ root }) => [
    { session_id: 's', cwd: root, transcript_path: '/home/a/.codex/sessions/rollout-1.jsonl' },
    [{ hook_event_name: 'SessionStart' }, context('SessionStart', GUIDE)],
    [{ turn_id: 't', ...call('PreToolUse', 'Bash', { command: 'rg -n salesTax' }) }, context('PreToolUse', ANSWER)],
    [{ turn_id: 't', ...call('PreToolUse', 'Bash', { command: 'cat src/ledger.ts' }) }, context('PreToolUse', ADVICE)],
    [{ turn_id: 't', ...call('PreToolUse', 'Bash', { command: 'cat > src/ledger.ts <<EOF\nEOF' }) }],
  ]));

test('Gemini CLI', () =>
  check('gemini', ({ root }) => {
    const grep = call('AfterTool', 'grep_search', { pattern: 'salesTax' }, { llmContent: '' });
    const read = (response: object) => call('AfterTool', 'read_file', { file_path: 'src/ledger.ts' }, response);
    return [
      { session_id: 's', cwd: root, timestamp: 'now', transcript_path: '/home/a/.gemini/tmp/p/chats/session-1.jsonl' },
      [{ ...grep, hook_event_name: 'BeforeTool' }],
      [grep, context('AfterTool', ANSWER)],
      [{ hook_event_name: 'PreCompress', trigger: 'auto' }],
      [grep],
      [{ hook_event_name: 'PreCompress', trigger: 'manual' }],
      [grep, context('AfterTool', ANSWER)],
      [read({ llmContent: 'Denied', error: { message: 'Denied' } })],
      [read({ llmContent: LEDGER }), { decision: 'deny', reason: OUTLINE }],
      [call('BeforeTool', 'write_file', { file_path: 'src/ledger.ts' }), { decision: 'deny', reason: STOPPED }],
    ];
  }));

test('Copilot CLI and VS Code', () =>
  check('copilot', ({ root }, path) => [
    { session_id: 's', cwd: root, timestamp: 'now' },
    [{ hook_event_name: 'SessionStart' }, { ...context('SessionStart', GUIDE), additionalContext: GUIDE }],
    [call('PreToolUse', 'grep_search', { query: 'salesTax' }), context('PreToolUse', ANSWER)],
    [call('PreToolUse', 'read_file', { filePath: path, startLine: 1, endLine: 50 })],
    [call('PreToolUse', 'Read', { path, view_range: [1, 50] })],
    [call('PostToolUse', 'Read', { path })],
    [call('PreToolUse', 'Read', { path }), context('PreToolUse', ADVICE)],
  ]));

test('Cursor', () =>
  check('cursor', ({ root }, file_path) => [
    { conversation_id: 'c', cursor_version: '3', workspace_roots: [root], cwd: '' },
    [{ hook_event_name: 'sessionStart' }, { additional_context: GUIDE }],
    [call('preToolUse', 'Shell', { command: 'rg salesTax' })],
    [call('postToolUse', 'Shell', { command: 'rg salesTax', cwd: '' }), { additional_context: ANSWER }],
    [call('postToolUse', 'Read', { file_path }), { additional_context: ADVICE }],
  ]));

test('opencode', () =>
  check('opencode', ({ root }, filePath) => [
    { host: 'opencode', session_id: 's', cwd: root },
    [{ event: 'start' }, { context: GUIDE }],
    [{ event: 'after', tool: 'grep', args: { pattern: 'salesTax' }, output: '' }, { context: ANSWER }],
    [{ event: 'after', tool: 'read', args: { filePath }, output: LEDGER }, { output: OUTLINE }],
    [{ event: 'before', tool: 'write', args: { filePath } }, { deny: STOPPED }],
  ]));
