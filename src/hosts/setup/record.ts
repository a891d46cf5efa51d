// What `init` has done on this machine, which is what lets `--remove` undo exactly that.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { SextantError } from '../../model/errors.ts';
import type { Home } from '../../store/home.ts';
import { type Draft, targetOf } from '../files/draft.ts';

const VERSION = 1;

/** Something of ours in a file. `at` is the keys that lead to it, or for `ignore` the pattern. */
const SpotShape = z.object({
  kind: z.enum(['server', 'hooks', 'plugin', 'rule', 'ignore']),
  file: z.string(),
  at: z.array(z.string()),
  syntax: z.optional(z.enum(['json', 'jsonc', 'toml'])),
  /** What a new file starts with. */
  seed: z.optional(z.string()),
});
export type Spot = z.infer<typeof SpotShape>;

const SetupShape = z.object({
  host: z.string(),
  /** Absent for `--global`. */
  root: z.optional(z.string()),
  hooks: z.optional(z.enum(['substitute', 'advise'])),
  /** The Node and the script that were registered. */
  program: z.tuple([z.string(), z.string()]),
  spots: z.array(SpotShape),
});
export type Setup = z.infer<typeof SetupShape>;

const FileMemoryShape = z.object({
  /** For a file that was absent (null) or blank: what it was, and what it was given to start from. */
  seed: z.optional(z.object({ original: z.nullable(z.string()), text: z.string() })),
  made: z.array(z.string()),
  empty: z.record(z.string(), z.string()),
  /** By path: the entry that was replaced, if any, and edits that only their exact reverse can undo. */
  replaced: z.record(
    z.string(),
    z.object({ entry: z.optional(z.unknown()), edits: z.array(z.object({ from: z.string(), to: z.string() })) }),
  ),
});
export type FileMemory = z.infer<typeof FileMemoryShape>;

export function emptyMemory(): FileMemory {
  return { made: [], empty: {}, replaced: {} };
}

const RecordShape = z.object({
  version: z.literal(VERSION),
  setups: z.array(SetupShape),
  files: z.record(z.string(), FileMemoryShape),
  /** The folders that were made. */
  folders: z.array(z.string()),
});
export type SetupRecord = z.infer<typeof RecordShape>;

export function recordFile(home: Home): string {
  return targetOf(join(home.path, 'hosts.json'));
}

export function readRecord(home: Home, draft: Draft): SetupRecord {
  const file = recordFile(home);
  let stored: unknown;
  try {
    stored = JSON.parse(draft.read(file) ?? JSON.stringify({ version: VERSION, setups: [], files: {}, folders: [] }));
  } catch {
    // Reported as damage below.
  }
  const record = RecordShape.safeParse(stored);
  if (record.success) return record.data;
  const isNewer = z.object({ version: z.number().check(z.gt(VERSION)) }).safeParse(stored).success;
  throw new SextantError(
    'storage',
    isNewer
      ? `${file} was written by a newer Sextant. Upgrade this one.`
      : `${file}, the record of what \`init\` changed, cannot be read. Delete it and run \`sextant init\` again.`,
  );
}

export function isSameSpot(a: Spot, b: Spot): boolean {
  return a.kind === b.kind && a.file === b.file && JSON.stringify(a.at) === JSON.stringify(b.at);
}
