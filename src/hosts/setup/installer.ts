// One run of `init`: drafts each host's changes, and then writes them together with the record of them.
import { existsSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { assetPath } from '../../model/assets.ts';
import type { Home } from '../../store/home.ts';
import { type Change, Draft } from '../files/draft.ts';
import { missingFolders, removeIfEmpty } from '../files/replace.ts';
import type { Host } from '../host.ts';
import { type HookMode, nodePath } from '../launch.ts';
import type { Site } from '../site.ts';
import { FileProblem, naming } from './file-problem.ts';
import { holds, type Part, withoutPart, withPart } from './parts.ts';
import { planHost } from './plan.ts';
import { emptyMemory, isSameSpot, readRecord, recordFile, type Setup, type SetupRecord, type Spot } from './record.ts';
import { loadedRules, ruleFilesOf } from './rule.ts';
import { unrecordedParts } from './unrecorded.ts';

export interface Action {
  spot: Spot;
  /** `replaced` is for an entry of the user's. `shared` means that another host or project still uses it. */
  verb: 'added' | 'replaced' | 'updated' | 'unchanged' | 'removed' | 'shared';
}

export interface Outcome {
  host: Host;
  actions: Action[];
  notes: string[];
  problems: FileProblem[];
}

export class Installer {
  private readonly draft = new Draft();
  private record: SetupRecord;

  constructor(
    private readonly site: Site,
    private readonly home: Home,
  ) {
    this.record = readRecord(home, this.draft);
  }

  setupOf({ name }: Host): Setup | undefined {
    return this.record.setups.find(({ host, root }) => host === name && root === this.site.root);
  }

  /** Each host is set up wholly or not at all. Without `hooks`, a hook that is there stays and is kept current. */
  async install(hosts: readonly Host[], hooks: HookMode | 'off' | undefined): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    // A new AGENTS.md can change which file another host reads, so those who need one go first.
    for (const host of hosts.toSorted((a, b) => Number(this.needsAgentsFile(b)) - Number(this.needsAgentsFile(a)))) {
      const [rollBack, record] = [this.draft.checkpoint(), structuredClone(this.record)];
      try {
        outcomes.push(await this.installHost(host, hooks === 'off' ? undefined : (hooks ?? this.setupOf(host)?.hooks)));
      } catch (error) {
        if (!(error instanceof FileProblem)) throw error;
        rollBack();
        this.record = record;
        outcomes.push({ host, actions: [], notes: [], problems: [error] });
      }
    }
    // What this run gave one host is no older for the next that reads the same file.
    const written = outcomes.flatMap(({ actions }) =>
      actions.filter(({ verb }) => verb === 'added' || verb === 'updated'),
    );
    const firstFor = (action: Action): Action =>
      (action.verb === 'unchanged' && written.find(({ spot }) => isSameSpot(spot, action.spot))) || action;
    return outcomes.map((outcome) => ({ ...outcome, actions: outcome.actions.map(firstFor) }));
  }

  async remove(hosts: readonly Host[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const host of hosts) outcomes.push(await this.removeHost(host));
    // What one host left for another may have gone with that one.
    const isTold = ({ spot, verb }: Action): boolean => verb !== 'shared' || this.isRecorded(spot);
    return outcomes.map((outcome) => ({ ...outcome, actions: outcome.actions.filter(isTold) }));
  }

  /** Takes out all that it can. What a broken file holds stays on record for the next try. */
  private async removeHost(host: Host): Promise<Outcome> {
    const setup = this.setupOf(host);
    const outcome: Outcome = { host, actions: [], notes: [], problems: [] };
    const spots = setup?.spots ?? (await unrecordedParts(host, this.site, this.draft));
    const stuck: Spot[] = [];
    for (const spot of spots.toReversed()) {
      try {
        if (spot.kind === 'ignore' && stuck.length > 0) stuck.unshift(spot);
        else outcome.actions.unshift(...this.strip(spot, setup));
      } catch (error) {
        if (!(error instanceof FileProblem)) throw error;
        outcome.problems.push(error);
        stuck.unshift(spot);
      }
    }
    if (setup) this.replace(setup, stuck.length > 0 ? { ...setup, spots: stuck } : undefined);
    return outcome;
  }

  changes(): Change[] {
    return this.draft.changes();
  }

  /** False, with nothing written, if another program has changed one of the files meanwhile. */
  async commit(): Promise<boolean> {
    const { record, draft } = this;
    const ownFile = recordFile(this.home);
    const changes = draft.changes();
    const inUse = new Set(record.setups.flatMap(({ spots }) => spots.map(({ file }) => file)));
    const unrecorded = changes.filter(({ file, after }) => after === undefined && !record.files[file]);
    record.files = Object.fromEntries(Object.entries(record.files).filter(([file]) => inUse.has(file)));
    const kept = inUse.size > 0 ? [...inUse, ownFile] : [];
    const created = kept.filter((file) => file === ownFile || changes.some((change) => change.file === file));
    const made = [...new Set([...record.folders, ...created.flatMap(missingFolders)])];
    record.folders = made.filter((folder) => kept.some((file) => file.startsWith(folder + sep)));
    naming(ownFile, () => draft.write(ownFile, kept.length > 0 ? `${JSON.stringify(record, null, 2)}\n` : undefined));
    const own = draft.changes().filter(({ file }) => file === ownFile);
    // After a crash the record must cover whatever is in the files.
    const grows = own.some(({ before = '', after = '' }) => after.length > before.length);
    // A host may later keep its keys in a file that we made.
    const modeOf = (file: string): number | undefined => (this.site.isInProject(file) ? undefined : 0o600);
    if (!(await draft.commit(grows ? [...own, ...changes] : [...changes, ...own], modeOf))) return false;
    const unneeded = made.filter((folder) => !record.folders.includes(folder));
    removeIfEmpty([...unneeded, ...unrecorded.flatMap(({ file }) => this.foldersInProject(file))]);
    return true;
  }

  private foldersInProject(file: string): string[] {
    const folder = dirname(file);
    return this.site.isInProject(dirname(folder)) ? [folder, ...this.foldersInProject(folder)] : [];
  }

  private needsAgentsFile(host: Host): boolean {
    const files = ruleFilesOf(host, this.site);
    return (
      typeof files !== 'string' &&
      files.create === 'AGENTS.md' &&
      loadedRules(files, this.site, this.draft).length === 0
    );
  }

  private async installHost(host: Host, hooks: HookMode | undefined): Promise<Outcome> {
    const earlier = this.setupOf(host);
    const wasMade = (file: string): boolean => this.record.files[file]?.seed?.original === null;
    const { parts, notes } = await planHost(host, this.site, this.draft, hooks, wasMade);
    const actions: Action[] = [];
    const spots: Spot[] = [];
    for (const part of parts) {
      const spot: Spot = { kind: part.kind, file: part.file, at: part.at, syntax: part.syntax, seed: part.seed };
      if (spots.some((each) => isSameSpot(each, spot))) continue;
      const isTeams = this.isTeamsRule(part) && !actions.some((action) => this.wasForgotten(action));
      actions.push({ spot, verb: isTeams ? 'unchanged' : this.put(part) });
      if (!isTeams) spots.push(spot);
    }
    const outdated = earlier?.spots.filter((spot) => !spots.some((each) => isSameSpot(each, spot))) ?? [];
    for (const spot of outdated.toReversed()) actions.push(...this.strip(spot, earlier));
    this.replace(earlier, {
      host: host.name,
      root: this.site.root,
      hooks: typeof host.hooks === 'string' ? undefined : hooks,
      program: [nodePath(this.site), assetPath('sextant.js')],
      spots,
    });
    return { host, actions, notes, problems: [] };
  }

  /** A rule that someone else committed is neither rewritten nor removed. */
  private isTeamsRule(part: Part): boolean {
    if (part.kind !== 'rule' || this.isRecorded(part)) return false;
    return naming(part.file, () => holds(part, this.draft.read(part.file) ?? ''));
  }

  /** A server that was there with no record shows that the record was lost, and then the rule is ours too. */
  private wasForgotten({ spot, verb }: Action): boolean {
    return spot.kind === 'server' && (verb === 'updated' || verb === 'unchanged') && !this.isRecorded(spot);
  }

  private isRecorded(spot: Spot): boolean {
    return this.record.setups.some(({ spots }) => spots.some((each) => isSameSpot(each, spot)));
  }

  private put(part: Part): Action['verb'] {
    return naming(part.file, () => {
      const before = this.draft.read(part.file);
      const isThere = before !== undefined && holds(part, before);
      const memory = this.record.files[part.file] ?? emptyMemory();
      const after = withPart(part, before, memory);
      this.draft.write(part.file, after);
      // If it is there with no memory of the file, nothing is known of how the file was before.
      if (!isThere) this.record.files[part.file] = memory;
      if (isThere) return after === before ? 'unchanged' : 'updated';
      return part.kind === 'server' && memory.replaced[JSON.stringify(part.at)]?.entry ? 'replaced' : 'added';
    });
  }

  private strip(spot: Spot, owner: Setup | undefined): Action[] {
    const isUsedElsewhere = this.record.setups.some(
      (setup) =>
        setup !== owner &&
        existsSync(setup.root ?? this.site.home) &&
        setup.spots.some((each) => isSameSpot(each, spot)),
    );
    if (isUsedElsewhere) return owner ? [{ spot, verb: 'shared' }] : [];
    return naming(spot.file, () => {
      const before = this.draft.read(spot.file);
      const after = before && withoutPart(spot, before, this.record.files[spot.file]);
      this.draft.write(spot.file, after);
      return after === before ? [] : [{ spot, verb: 'removed' }];
    });
  }

  private replace(earlier: Setup | undefined, next: Setup | undefined): void {
    const { setups } = this.record;
    setups.splice(earlier ? setups.indexOf(earlier) : setups.length, 1, ...(next ? [next] : []));
  }
}
