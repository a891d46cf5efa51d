// Puts one thing of ours into a text, and takes it out again.
import { lineEndOf } from '../../model/lines.ts';
import { escapeRegExp } from '../../model/text.ts';
import { appendBlock, removeBlock } from '../files/blocks.ts';
import { JsonSettings } from '../files/json-settings.ts';
import { type Settings, Unfit, withoutSpace } from '../files/settings.ts';
import { TomlSettings } from '../files/toml-settings.ts';
import { ourHandlers, putHooks, removeHandlers, type WantedHooks } from './hook-entries.ts';
import type { FileMemory, Spot } from './record.ts';
import { RULE_BLOCK } from './rule.ts';
import { isOurEntry, putEntry, restoreEntry } from './server-entry.ts';

/** A spot and what belongs there. */
export type Part = Spot &
  (
    | { kind: 'server'; entry(earlier: unknown): Record<string, unknown> }
    | { kind: 'hooks'; wanted: WantedHooks }
    | { kind: 'plugin' | 'rule'; text: string }
    | { kind: 'ignore' }
  );

const PLUGIN_HEADER = '// Written by `sextant init`, which replaces or removes this file as a whole.\n';
const IGNORE_COMMENT = "# Sextant: holds this machine's paths";
const EMPTY_JSON = '{}';

export function openSettings({ syntax }: Spot, text: string, memory?: FileMemory): Settings {
  return syntax === 'toml' ? new TomlSettings(text) : new JsonSettings(text, syntax === 'json', memory);
}

function blockPattern({ kind, at: [pattern = ''] }: Spot): RegExp {
  if (kind === 'rule') return RULE_BLOCK;
  return new RegExp(`^${escapeRegExp(IGNORE_COMMENT)}[\\r\\n]+${escapeRegExp(pattern)}$`, 'm');
}

export function holds(spot: Spot, text: string): boolean {
  if (spot.kind === 'server') return isOurEntry(openSettings(spot, text).get(spot.at));
  if (spot.kind === 'hooks') return ourHandlers(openSettings(spot, text), spot.at).length > 0;
  return spot.kind === 'plugin' ? text.startsWith(PLUGIN_HEADER.trimEnd()) : blockPattern(spot).test(text);
}

/** `original` is undefined where there is no file. */
export function withPart(part: Part, original: string | undefined, memory: FileMemory): string {
  const text = seeded(part, original, memory);
  switch (part.kind) {
    case 'server':
      return withServer(part, text, memory);
    case 'hooks': {
      const settings = openSettings(part, text, memory);
      putHooks(settings, part.at, part.wanted);
      return settings.text;
    }
    case 'plugin':
      if (text !== '' && !holds(part, text)) throw new Unfit('is a plugin that `init` did not write');
      return PLUGIN_HEADER + part.text;
    default: {
      const block = part.kind === 'rule' ? part.text : `${IGNORE_COMMENT}\n${part.at[0]}`;
      if (!holds(part, text)) return appendBlock(text, block);
      return text.replace(blockPattern(part), (old) => block.replaceAll('\n', lineEndOf(old)));
    }
  }
}

/** Undefined when the file should go. Without a memory, it goes if nothing else is in it. */
export function withoutPart(spot: Spot, text: string, memory: FileMemory | undefined): string | undefined {
  const rest = stripped(spot, text, memory);
  if (rest === text) return text;
  const seed = memory ? memory.seed : { original: null, text: spot.seed ?? (isJson(spot) ? EMPTY_JSON : '') };
  return seed && withoutSpace(rest) === withoutSpace(seed.text) ? (seed.original ?? undefined) : rest;
}

function isJson({ syntax }: Spot): boolean {
  return syntax === 'json' || syntax === 'jsonc';
}

function seeded(part: Part, original: string | undefined, memory: FileMemory): string {
  const isBlank = original === undefined || (isJson(part) && new JsonSettings(original, false).isBlank);
  if (!isBlank) return original;
  const start = part.seed ?? (isJson(part) ? EMPTY_JSON : undefined);
  const text = start === undefined ? '' : appendBlock(original ?? '', start);
  Object.assign(memory, { seed: { original: original ?? null, text }, made: [], empty: {}, replaced: {} });
  return text;
}

function stripped(spot: Spot, text: string, memory: FileMemory | undefined): string {
  // The user may have given it another Node or a wrapper, and it is still the entry that we made.
  if (spot.kind === 'server')
    return /dist[\\/]+sextant\.js/.test(JSON.stringify(openSettings(spot, text).get(spot.at) ?? null))
      ? withoutServer(spot, text, memory)
      : text;
  if (!holds(spot, text)) return text;
  if (spot.kind === 'plugin') return '';
  if (spot.kind === 'hooks') {
    const settings = openSettings(spot, text, memory);
    removeHandlers(settings, spot.at);
    return settings.text;
  }
  const { index = 0, 0: block = '' } = blockPattern(spot).exec(text) ?? {};
  return stripped(spot, removeBlock(text, index, index + block.length), memory);
}

function withServer(part: Part & { kind: 'server' }, text: string, memory: FileMemory): string {
  const key = JSON.stringify(part.at);
  const settings = openSettings(part, text, memory);
  const earlier = settings.get(part.at);
  putEntry(settings, part.at, part.entry(earlier));
  if (settings.text === text) return text;
  const edit = differenceOf(text, settings.text);
  if (isOurEntry(earlier)) {
    memory.replaced[key]?.edits.push(edit);
  } else {
    delete memory.replaced[key];
    const isReversible = earlier === undefined && withoutServer(part, settings.text, structuredClone(memory)) === text;
    if (!isReversible) memory.replaced[key] = { entry: earlier, edits: [edit] };
  }
  return settings.text;
}

function withoutServer(spot: Spot, text: string, memory: FileMemory | undefined): string {
  const key = JSON.stringify(spot.at);
  const { entry, edits } = memory?.replaced[key] ?? {};
  delete memory?.replaced[key];
  const reversed = edits?.reduceRight<string | undefined>((current, { from, to }) => {
    const pieces = current?.split(to);
    return pieces?.length === 2 ? pieces.join(from) : undefined;
  }, text);
  if (reversed !== undefined && parsesWithoutUs(spot, reversed, entry)) return reversed;
  const settings = openSettings(spot, text, memory);
  if (entry === undefined) settings.remove(spot.at);
  else restoreEntry(settings, spot.at, entry);
  return settings.text;
}

function parsesWithoutUs(spot: Spot, text: string, earlier: unknown): boolean {
  try {
    const entry = openSettings(spot, text).get(spot.at);
    return (entry === undefined) === (earlier === undefined) && !isOurEntry(entry);
  } catch {
    return false;
  }
}

/** The stretch in which two texts differ, with enough around it to find it again. */
function differenceOf(before: string, after: string): { from: string; to: string } {
  const margin = 16;
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const cut = (text: string): string => text.slice(Math.max(0, head - margin), text.length - tail + margin);
  return { from: cut(before), to: cut(after) };
}
