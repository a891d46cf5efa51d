// A kind of edit to try. Each file in `cases/` exports one as its default.
export interface Candidate {
  id: string;
  name: string;
  kind: string;
  file_path: string;
}

export interface Material {
  /** Every symbol that the project's code refers to, in a stable order. */
  symbols: readonly Candidate[];
  /** Every file that holds a reference, in a stable order. */
  files: readonly string[];
  /** An item, chosen by the seeded generator. */
  pick<Item>(items: readonly Item[]): Item;
}

export interface Edit {
  tool: string;
  args: Record<string, string>;
  /** Refusals are also counted for each variant. */
  variant?: string;
}

export interface EditKind {
  /** The share of edits that must be written, and not refused. */
  leastApplied: number;
  /** Called again if it repeats an earlier edit. */
  next(material: Material): Edit;
}
