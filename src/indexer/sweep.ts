// Finds what may have changed by comparing the disk with the index. It takes no lock and writes nothing.
import type { ProjectLimits } from '../model/limits.ts';
import type { SkipCode } from '../model/skipping.ts';
import { type Stamp, sameStamp } from '../model/stamp.ts';
import type { Catalog, IndexedFile } from '../store/catalog.ts';
import { linkStatsOf, type Stamps } from '../workspace/disk.ts';
import type { Listing } from '../workspace/listing/listing.ts';
import { Sentinel, type Sighting } from '../workspace/sentinel.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { readSource, sameContent } from './read-source.ts';

export interface Differences {
  /** New or possibly changed, each with the reason if its name rules it out. */
  suspects: Map<string, SkipCode | undefined>;
  gone: IndexedFile[];
}

export interface Sweep {
  listing: Listing;
  catalog: Catalog;
  differences: Differences;
}

export function isEmpty({ suspects, gone }: Differences): boolean {
  return suspects.size + gone.length === 0;
}

const FILES_WORTH_WATCHING = 200;

const SKIPPED_BY_LISTING: ReadonlySet<SkipCode | undefined> = new Set([
  'dependencies',
  'repository',
  'lockfile',
  'secret',
]);

/** A parser may have failed for a passing reason, so a file is tried again once the index has been left this long. */
const RETRY_AFTER_MS = 10 * 60_000;

export class Sweeper {
  /** Files whose stamps were too recent when indexed, and whose content has since been confirmed. */
  private readonly confirmed = new WeakSet<IndexedFile>();
  /** Whether the last sweep left no file whose content might change under the same stamp. */
  private areStampsEnough = false;
  private readonly sentinel = new Sentinel();

  constructor(private readonly workspace: Workspace) {}

  /** Undefined when the index is current. Looks at every file, unless it is proven that none has changed. */
  async check(catalogOf: () => Catalog, force: boolean): Promise<Sweep | undefined> {
    const { workspace, sentinel } = this;
    const config = workspace.config();
    if (!force && (await sentinel.isQuiet([catalogOf(), config]))) return undefined;
    const mark = sentinel.mark();
    const listing = await workspace.list();
    const catalog = catalogOf();
    const differences = this.sweep(listing, catalog);
    if (force || catalog.generation === 0 || !isEmpty(differences)) return { listing, catalog, differences };
    const inputs = workspace.lister.inputsOf(listing);
    if (inputs && listing.size > FILES_WORTH_WATCHING && this.areStampsEnough)
      sentinel.guard(mark, [catalog, config], () => this.sighting(catalog, inputs));
    return undefined;
  }

  close(): void {
    this.sentinel.close();
  }

  sweep(listing: Listing, catalog: Catalog): Differences {
    const { limits } = this.workspace.config();
    const suspects: Differences['suspects'] = new Map();
    const gone: IndexedFile[] = [];
    const isRetryDue = Date.now() - catalog.generation > RETRY_AFTER_MS;
    let listed = 0;
    this.areStampsEnough = true;
    for (const [path, skip] of listing) {
      const known = catalog.byPath.get(path);
      if (known) listed++;
      const state = this.stateOf(path, skip, known, limits);
      if (state === 'suspect' || (state === 'same' && isRetryDue && known?.skip?.code === 'parser_failed'))
        suspects.set(path, skip);
      else if (state === 'absent' && known) gone.push(known);
    }
    if (listed < catalog.byPath.size) {
      for (const file of catalog.byPath.values()) if (!listing.has(file.path)) gone.push(file);
    }
    return { suspects, gone };
  }

  private sighting(catalog: Catalog, inputs: Stamps): Sighting {
    const { workspace } = this;
    const watched = new Map<string, Stamp>();
    const checked = new Map<string, Stamp | undefined>();
    for (const [file, stamp] of inputs) {
      const isInTree =
        (file === workspace.root || file.startsWith(`${workspace.root}/`)) &&
        !file.includes('/.git/', workspace.root.length);
      if (stamp && isInTree) watched.set(file, stamp);
      // The root can be swapped by renaming a folder above it.
      if (!stamp || !isInTree || file === workspace.root) checked.set(file, stamp);
    }
    for (const { path, stamp, content } of catalog.byPath.values())
      if (content !== undefined) watched.set(workspace.onDisk(path), stamp);
    return { watched, checked };
  }

  private stateOf(
    path: string,
    skip: SkipCode | undefined,
    known: IndexedFile | undefined,
    limits: ProjectLimits,
  ): 'same' | 'suspect' | 'absent' {
    if (skip === 'bad_name' || path.endsWith('/')) return known?.skip?.code === skip ? 'same' : 'suspect';
    const stats = linkStatsOf(this.workspace.onDisk(path));
    // Git still lists a tracked file that has been deleted.
    if (!stats || stats.isDirectory()) return 'absent';
    if (skip !== undefined) return known?.skip?.code === skip ? 'same' : 'suspect';
    if (!known || !sameStamp(known.stamp, stats) || SKIPPED_BY_LISTING.has(known.skip?.code)) return 'suspect';
    const isTooLarge = stats.size > limits.max_file_bytes;
    if (isTooLarge ? known.content !== undefined : known.skip?.code === 'too_large') return 'suspect';
    if (!known.isRecent || this.confirmed.has(known)) return 'same';
    const source = readSource(this.workspace, path, undefined, limits);
    if (!source || !sameContent(source, known)) return source ? 'suspect' : 'absent';
    if (source.isRecent) this.areStampsEnough = false;
    else this.confirmed.add(known);
    return 'same';
  }
}
