import { distance } from 'fastest-levenshtein';

/** `count(1, 'file')` is `1 file`, and `count(2, 'match', 'matches')` is `2 matches`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** User text inside a message. */
export function quote(text: string): string {
  return JSON.stringify(clip(text, 120));
}

/** The candidates that `typed` may be a slip for, nearest first. */
export function closest(typed: string, candidates: Iterable<string>, limit = 3): string[] {
  const wanted = typed.toLowerCase();
  const tolerance = Math.min(4, Math.max(1, Math.round(wanted.length / 3)));
  const near: { candidate: string; edits: number }[] = [];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) > tolerance) continue;
    const lower = candidate.toLowerCase();
    const edits = Math.min(distance(wanted, lower), isTransposition(wanted, lower) ? 1 : Number.POSITIVE_INFINITY);
    if (edits <= tolerance) near.push({ candidate, edits });
  }
  return near
    .sort((a, b) => a.edits - b.edits)
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

function isTransposition(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
}

/** ` Did you mean x?`, or nothing when no candidate is near. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const near = closest(typed, candidates);
  return near.length > 0 ? ` Did you mean ${near.join(' or ')}?` : '';
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Matches `name` where it is not part of a longer identifier. */
export function wholeWord(name: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{M}\\p{N}_$])${escapeRegExp(name)}(?![\\p{L}\\p{M}\\p{N}_$])`, 'gu');
}

/** The words of a list that spaces or line breaks part. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Spaces in place of the text, so that what follows keeps its line and column. */
export function blank(text: string): string {
  return text.replace(/\S/g, ' ');
}
