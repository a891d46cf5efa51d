// What the hook did, as a file of counts for each day. This is user data. It holds no path, pattern or name.
import { existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getOrAdd } from '../model/collections.ts';
import type { Home } from './home.ts';
import { appendLine, entriesOf, readLog } from './line-log.ts';

export const HOOK_COUNTERS = [
  'conversations',
  'calls_seen',
  'advised',
  'advice_taken',
  'substituted',
  'overridden',
  'overwrites_stopped',
  'no_index',
  'stale',
  'tokens_avoided',
  'tokens_spent',
] as const;
export type HookCounts = Record<(typeof HOOK_COUNTERS)[number], number>;

export interface HookDay extends HookCounts {
  /** In UTC, as `2026-01-31`. */
  day: string;
  host: string;
}

/** In each file's name. A release reads and tidies only the versions that it knows. */
export const HOOK_USAGE_VERSION = 1;
export const KEPT_DAYS = 400;

const DAY_MS = 24 * 3600 * 1000;
const DAY_FILE = new RegExp(`^(\\d{4}-\\d\\d-\\d\\d)\\.v${HOOK_USAGE_VERSION}\\.jsonl$`);
const MAX_DAY_BYTES = 8 * 2 ** 20;
/** A day that has been summed, with a line for each host, is smaller than this. */
const SUMMED_BYTES = 4096;

/** Makes no `Date`, since the first one loads the time zones. */
export function dayOf(time: number, daysBack = 0): string {
  const at = time - daysBack * DAY_MS;
  let year = 1970 + Math.floor(at / (365 * DAY_MS));
  while (Date.UTC(year, 0) > at) year--;
  let month = 11;
  while (Date.UTC(year, month) > at) month--;
  const day = 1 + Math.floor((at - Date.UTC(year, month)) / DAY_MS);
  return [year, month + 1, day].map((part) => String(part).padStart(2, '0')).join('-');
}

export function recordHookUsage(home: Home, host: string, counts: Partial<HookCounts>, now = Date.now()): void {
  const isFirstToday = appendLine(fileOf(home, dayOf(now)), { host, ...counts }, MAX_DAY_BYTES) === 0;
  if (isFirstToday) tidy(home, now);
}

/** A row for each day and host from `firstDay` on, oldest first. */
export function hookUsageByDay(home: Home, firstDay = ''): HookDay[] {
  return storedDays(home)
    .filter((day) => day >= firstDay)
    .flatMap((day) => [...countsByHost(home, day)].map(([host, counts]) => ({ day, host, ...counts })));
}

export function sumHookCounts(rows: readonly Partial<Record<keyof HookCounts, unknown>>[]): HookCounts {
  const sumOf = (name: keyof HookCounts): number =>
    rows.reduce<number>((sum, row) => sum + (Number.isSafeInteger(row[name]) ? Number(row[name]) : 0), 0);
  return Object.fromEntries(HOOK_COUNTERS.map((name) => [name, sumOf(name)])) as HookCounts;
}

/** An estimate, and negative when the hook cost more than it saved. */
export function netTokensSaved({ tokens_avoided, tokens_spent }: HookCounts): number {
  return tokens_avoided - tokens_spent;
}

function folderOf(home: Home): string {
  return join(home.path, 'hook', 'usage');
}

function fileOf(home: Home, day: string): string {
  return join(folderOf(home), `${day}.v${HOOK_USAGE_VERSION}.jsonl`);
}

function storedDays(home: Home): string[] {
  const names = existsSync(folderOf(home)) ? readdirSync(folderOf(home)) : [];
  return names.flatMap((name) => DAY_FILE.exec(name)?.[1] ?? []).sort();
}

function countsByHost(home: Home, day: string): Map<string, HookCounts> {
  const lines = new Map<string, Record<string, unknown>[]>();
  for (const line of entriesOf(readLog(fileOf(home, day)))) {
    if (typeof line.host === 'string' && /^[a-z-]{1,20}$/.test(line.host))
      getOrAdd(lines, line.host, () => []).push(line);
  }
  return new Map([...lines].map(([host, each]) => [host, sumHookCounts(each)]));
}

/** Days are dropped by number, so a clock that jumps ahead loses nothing. Yesterday may still be being added to. */
function tidy(home: Home, now: number): void {
  const days = storedDays(home);
  for (const day of days.splice(0, Math.max(0, days.length - KEPT_DAYS))) rmSync(fileOf(home, day), { force: true });
  for (const day of days.filter((each) => each < dayOf(now, 1))) {
    const file = fileOf(home, day);
    if (statSync(file).size <= SUMMED_BYTES) continue;
    const lines = [...countsByHost(home, day)].map(([host, counts]) => JSON.stringify({ host, ...counts }));
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, lines.join('\n'), { mode: 0o600, flush: true });
    renameSync(draft, file);
  }
}
