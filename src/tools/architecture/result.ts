import * as z from 'zod/mini';
import { EntryPointShape, SymbolShape } from '../kit/shapes.ts';

const PackageShape = z.object({
  /** The shortest end of its path that no other package has. It ends in `/*` if subfolders are listed apart. */
  name: z.string(),
  path: z.string(),
  language: z.string(),
  files: z.number(),
  lines: z.number(),
});

const CycleShape = z.object({
  level: z.enum(['package', 'file']),
  /** How many packages or files all reach one another. */
  size: z.number(),
  members: z.array(z.string()),
  path: z.array(z.string()),
  lightest: z.optional(z.object({ references: z.number(), file_path: z.string() })),
});

export const ArchitectureShape = z.object({
  directory: z.string(),
  languages: z.array(z.object({ language: z.string(), files: z.number(), lines: z.number() })),
  packages: z.array(PackageShape),
  dependencies: z.array(z.object({ from: z.string(), to: z.string(), references: z.number() })),
  cycles: z.array(CycleShape),
  entry_points: z.array(EntryPointShape),
  most_depended_on: z.array(z.extend(SymbolShape, { dependent_files: z.number() })),
  most_changed: z.array(z.object({ file_path: z.string(), commits: z.number() })),
  toolchain: z.string(),
  mermaid: z.optional(z.string()),
  totals: z.object({
    files: z.number(),
    test_files: z.number(),
    lines: z.number(),
    packages: z.number(),
    dependencies: z.number(),
    cycles: z.number(),
    entry_points: z.number(),
    commits: z.number(),
  }),
});

export type Architecture = z.infer<typeof ArchitectureShape>;
