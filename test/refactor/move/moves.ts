// One string holds a project before and after a move: `«old|new»` marks what changes, in a text or a path.
// A file whose text is empty on one side does not exist there.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { SERVERS } from '../../../src/languages/servers.ts';
import { parseFiles, writeFiles } from '../../support/files.ts';
import { project } from '../../support/project.ts';

type Args = Record<string, unknown>;
export type Texts = Record<string, string>;

export function sideOf(marked: string, which: 1 | 2): Texts {
  const side = (text: string) => text.replace(/«([^«»]*?)(?<!\|)\|(?!\|)([^«»]*)»/g, `$${which}`);
  const entries = Object.entries(parseFiles(marked)).map(([path, text]) => [side(path), side(text as string)]);
  return Object.fromEntries(entries.filter(([, text]) => text.trim() !== ''));
}

/** With no language server, so that only the mover and the linker stand between a bad move and the disk. */
export async function move(files: Texts, args: Args) {
  const made = project(files);
  const language_servers = Object.fromEntries(SERVERS.map(({ name }) => [name, false]));
  writeFiles(made.engine.home.path, { 'config.json': JSON.stringify({ language_servers }) });
  return { made, result: await made.call(args.symbol ? 'move_symbol' : 'move_file', args) };
}

/** As Windows editors save them. */
export function withMarkAndCrlf(files: Texts): Texts {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
  );
}

export async function expectMove(marked: string, args: Args, status = 'applied', saved = (files: Texts) => files) {
  const [before, after] = [saved(sideOf(marked, 1)), saved(sideOf(marked, 2))];
  const { made, result } = await move(before, args);
  expect(result.error?.message).toBeUndefined();
  const paths = Object.keys({ ...before, ...after }).filter((path) => existsSync(join(made.root, path)));
  expect(Object.fromEntries(paths.map((path) => [path, made.read(path)]))).toEqual(after);
  expect(result.status, result.manual_steps).toBe(status);
  expect(result.checks).toContainEqual(expect.objectContaining({ name: 'diagnostics', status: 'not_run' }));
  return result;
}

export async function expectRefusal(marked: string, args: Args, reason: string, message: RegExp) {
  const files = sideOf(marked, 1);
  const { made, result } = await move(files, args);
  expect(result.error ?? result.summary).toMatchObject({
    message: expect.stringMatching(message),
    details: { reason },
  });
  for (const [path, text] of Object.entries(files)) expect(made.read(path)).toBe(text);
}
