import { isTooRecent, type Stamp, stampOf } from '../../model/stamp.ts';
import { areUnchanged, type Stamps, statsOf } from '../disk.ts';
import type { ProjectConfig } from '../project-config.ts';
import { listWithGit } from './git-files.ts';
import { type Listing, ListingBuilder } from './listing.ts';
import { inputsOf } from './listing-inputs.ts';
import { walk } from './walk.ts';

interface Remembered {
  config: ProjectConfig;
  listing: Listing;
  /** Undefined when nothing can prove that the listing still holds. */
  inputs: Stamps | undefined;
}

/** Lists a project's files, and gives the same object again for as long as it is provably right. */
export class FileLister {
  private last: Remembered | undefined;
  private lastInputs: string[] = [];

  constructor(private readonly root: string) {}

  async list(config: ProjectConfig): Promise<Listing> {
    const { last } = this;
    if (last?.config === config && last.inputs && areUnchanged(last.inputs)) return last.listing;
    const startedAt = Date.now();
    const builder = new ListingBuilder(this.root, config);
    if (!(await listWithGit(builder, ''))) walk(builder, '');
    // A one-shot command never lists twice, so the proof is not worth gathering the first time.
    // Nor is it while a folder has only just changed, since nothing could then be proven.
    let inputs = last && stampAll(this.lastInputs, startedAt);
    if (inputs) {
      this.lastInputs = await inputsOf(builder);
      inputs = stampAll(this.lastInputs, startedAt);
    }
    this.last = { config, listing: builder.entries, inputs };
    return builder.entries;
  }

  /** What the listing depends on. Undefined when nothing can prove that it still holds. */
  inputsOf(listing: Listing): Stamps | undefined {
    return this.last?.listing === listing ? this.last.inputs : undefined;
  }
}

function stampAll(files: string[], listedAt: number): Remembered['inputs'] {
  const stamps = new Map<string, Stamp | undefined>();
  for (const file of files) {
    const stats = statsOf(file);
    if (stats && isTooRecent(stats, listedAt)) return undefined;
    stamps.set(file, stats && stampOf(stats));
  }
  return stamps;
}
