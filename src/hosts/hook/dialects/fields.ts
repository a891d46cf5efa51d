// Reading payloads, in which any field may be missing or of another type.
import { resolve } from 'node:path';
import { isRecord } from '../../../model/collections.ts';
import type { Action, HookEvent, Payload, Verdict } from '../event.ts';
import { identifierIn } from '../search-pattern.ts';

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function recordOf(value: unknown): Payload {
  return isRecord(value) ? value : {};
}

export function folderOf(...candidates: unknown[]): string {
  return resolve(candidates.map(textOf).find(Boolean) ?? '');
}

export function momentOf(moments: Record<string, HookEvent['moment']>, name: unknown): HookEvent['moment'] | undefined {
  return Object.hasOwn(moments, textOf(name)) ? moments[textOf(name)] : undefined;
}

/** The read is whole if the path is its only argument. Any other may be a range, under whatever name. */
export function readTool(cwd: string, input: Payload, pathKey: string): Action[] {
  const others = Object.keys(input).filter((key) => key !== pathKey && key !== 'wait_for_previous');
  const isWhole = others.every((key) => input[key] === null || input[key] === false);
  const path = textOf(input[pathKey]);
  const extent = isWhole ? 'whole' : others.join() === 'allow_large' ? 'insisted' : 'part';
  return path === '' ? [] : [{ kind: 'read', file: resolve(cwd, path), extent, isAlone: true }];
}

export function searchTool(cwd: string, pattern: unknown, paths: unknown, ignoresCase: unknown): Action[] {
  const identifier = identifierIn([textOf(pattern)]);
  const places = [paths].flat().map((path) => resolve(cwd, textOf(path)));
  return identifier ? [{ kind: 'search', ...identifier, ignoresCase: ignoresCase === true, paths: places }] : [];
}

export function writeTool(cwd: string, path: unknown, content: unknown): Action[] {
  const file = resolve(cwd, textOf(path));
  return textOf(path) === '' ? [] : [{ kind: 'overwrite', file, length: textOf(content).length }];
}

/** Each host has its own way to put the server's name before a tool's. */
export function sextantTool(name: unknown, input: Payload): Action[] {
  const [, tool] = /^(?:mcp__?)?sextant(?:__|[_-])(\w+)$/.exec(textOf(name)) ?? [];
  return tool === undefined ? [] : [{ kind: 'sextant', tool, words: Object.values(input).flat().join(' ') }];
}

/** Claude Code's form, which other hosts have adopted. */
export function specificOutput({ kind, text }: Verdict, { hook_event_name }: Payload): object {
  const fields =
    kind === 'deny' ? { permissionDecision: 'deny', permissionDecisionReason: text } : { additionalContext: text };
  return { hookSpecificOutput: { hookEventName: hook_event_name, ...fields } };
}
