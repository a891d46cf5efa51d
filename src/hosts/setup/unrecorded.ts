// Finds what `init` wrote when its record is gone, or is in another SEXTANT_HOME.
import { join } from 'node:path';
import { toProjectPath } from '../../workspace/disk.ts';
import { type Draft, targetOf } from '../files/draft.ts';
import type { Host, Place } from '../host.ts';
import type { Site } from '../site.ts';
import { holds, type Part } from './parts.ts';
import { hookPart, placesAt, rulePart, serverPart } from './plan.ts';
import { loadedRules, ruleFilesOf } from './rule.ts';
import { patternFor, sharingOf } from './sharing.ts';

export async function unrecordedParts(host: Host, site: Site, draft: Draft): Promise<Part[]> {
  const { hooks } = host;
  const inReach = (places: Place[]): Place[] =>
    placesAt(site, places).filter(({ reach }) => reach === 'project' || site.root === undefined);
  const found = [
    ...inReach(host.servers.flat()).map((place) => serverPart(host, site, place)),
    ...(typeof hooks === 'string' ? [] : inReach(hooks.places).map((place) => hookPart(hooks, site, place, 'advise'))),
  ].filter((part) => mayHold(part, draft));
  // A rule with no server beside it came from a teammate.
  if (found.length === 0) return [];
  const files = ruleFilesOf(host, site);
  const rules =
    typeof files === 'string' ? [] : loadedRules(files, site, draft).map((name) => rulePart(files, site, name));
  const ignores = await Promise.all(found.map(({ file }) => ignoreParts(file, site)));
  return [...ignores.flat(), ...found, ...rules];
}

/** A broken file that names us is worth reporting. */
function mayHold(part: Part, draft: Draft): boolean {
  let text = '';
  try {
    text = draft.read(part.file) ?? '';
    return holds(part, text);
  } catch {
    return text.includes('sextant');
  }
}

async function ignoreParts(file: string, { root }: Site): Promise<Part[]> {
  const sharing = await sharingOf(file);
  if ('pattern' in sharing) return [{ kind: 'ignore', file: sharing.ignoreFile, at: [sharing.pattern] }];
  const path = root && toProjectPath(root, file);
  return root && path ? [{ kind: 'ignore', file: targetOf(join(root, '.gitignore')), at: [patternFor(path)] }] : [];
}
