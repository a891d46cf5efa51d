// The rows of a `navigate` answer, with the lines around them.
import * as z from 'zod/mini';
import { at, groupBy } from '../../model/collections.ts';
import { clip } from '../../model/text.ts';
import type { Fit } from '../kit/fit.ts';
import { SiteShape } from '../kit/shapes.ts';
import { calleeLines, lineSpan, nameInId, numbered, siteLines } from '../kit/text-forms.ts';
import type { Found, Hit } from './found.ts';

export const LocationShape = z.extend(SiteShape, {
  /** Its line with those around it, starting at `context_start_line`. */
  context: z.string(),
  context_start_line: z.number(),
  kind: z.optional(z.string()),
  end_line: z.optional(z.number()),
  severity: z.optional(z.string()),
  code: z.optional(z.string()),
  message: z.optional(z.string()),
});
export type LocationResult = z.infer<typeof LocationShape>;

const DECLARATION_LINES = 20;
/** Shown of a declaration whose end is not known. */
const OPEN_ENDED_LINES = 6;
const CONTEXT_WIDTH = 200;
const MESSAGE_LENGTH = 500;

/** The fewer the locations, the more there is room to show of each. */
export function usualContext({ layout, hits }: Found): number {
  if (layout !== 'uses') return 0;
  return hits.length <= 4 ? 2 : hits.length <= 12 ? 1 : 0;
}

export function toLocationResult(hit: Hit, { layout, hits }: Found, around: number, fit: Fit): LocationResult {
  const site = hit.site();
  const lines = hit.lines();
  let [first, last] = [Math.max(1, site.line - around), site.line + around];
  if (layout === 'declarations') {
    const most = hits.length > 3 ? OPEN_ENDED_LINES : DECLARATION_LINES;
    const length = site.end_line === undefined ? OPEN_ENDED_LINES : Math.min(most, site.end_line - site.line + 1);
    const shown = fit.take('lines', new Array(length), { isExtra: true }).length;
    last = Math.max(last, site.line + shown - 1);
  }
  const context =
    last === first && site.text.includes('…')
      ? [site.text]
      : lines.range(first, last).map((line) => clip(line, CONTEXT_WIDTH));
  const message = site.message === undefined ? {} : { message: clip(site.message, MESSAGE_LENGTH) };
  return { ...site, ...message, context: context.join('\n'), context_start_line: first };
}

export function locationLines(locations: readonly LocationResult[], { layout }: Found, around: number): string[] {
  if (layout === 'declarations' || around > 0) return overlapping(locations).flatMap(block);
  if (layout === 'callees') return calleeLines(locations);
  if (layout === 'uses') return siteLines(locations);
  return [...groupBy(locations, ({ role }) => role)].flatMap(([role, sites]) => [
    ...(role ? [`${role}s:`] : []),
    ...[...groupBy(sites, ({ file_path }) => file_path)].flatMap(([path, inFile]) => [path, ...inFile.map(row)]),
  ]);
}

/** Runs of uses in one symbol whose lines of context meet, and so are shown once. */
function overlapping(locations: readonly LocationResult[]): LocationResult[][] {
  const runs: LocationResult[][] = [];
  for (const next of locations) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const joins =
      last?.file_path === next.file_path &&
      last.id === next.id &&
      last.via === next.via &&
      [last, next].every(({ end_line, message }) => end_line === undefined && message === undefined) &&
      last.line <= next.line &&
      next.context_start_line <= last.context_start_line + last.context.split('\n').length;
    if (joins) run?.push(next);
    else runs.push([next]);
  }
  return runs;
}

function block(run: readonly LocationResult[]): string[] {
  const location = at(run, 0);
  const { file_path, line, end_line, id, via, context_start_line } = location;
  const source: string[] = [];
  for (const each of run.filter(({ context }) => context !== ''))
    source.splice(each.context_start_line - context_start_line, source.length, ...each.context.split('\n'));
  const later = run.slice(1).map((each) => each.line);
  const also = later.length > 0 ? ` (also on ${later.join(', ')})` : '';
  const owner = nameInId(id).startsWith('<') ? '' : nameInId(id);
  const heading = `${file_path}:${lineSpan(line, end_line ?? line)} ${owner}${via ? ` [via ${nameInId(via)}]` : ''} ${verdict(location)}`;
  return [`${heading.trimEnd()}${also}`, ...numbered(source, context_start_line)];
}

function verdict({ severity, code, message }: LocationResult): string {
  return message === undefined ? '' : `${`${severity} ${code}`.trim()}: ${message.replace(/\s*\n\s*/g, ' ')}`;
}

function row(location: LocationResult): string {
  const { line, column, end_line, depth = 1, text, message, evidence, role, name } = location;
  if (message !== undefined) return ` ${line}:${column} ${verdict(location)}\n  ${text}`;
  const span = lineSpan(line, end_line ?? line);
  if (!role) return `${' '.repeat(depth)}${span} ${text}`;
  const notes = [depth > 1 && `${depth} levels away`, evidence === 'dependency' && `${name} is outside the project`];
  return ` ${span} ${text}${notes.map((note) => (note ? ` [${note}]` : '')).join('')}`;
}
