// What a change outside every symbol means: names that now lead elsewhere, or code that runs on loading.
import { nodeAt, Op } from '../../model/expression.ts';
import { type Facts, Flag } from '../../model/facts.ts';
import type { SymbolDifference } from './symbol-diff.ts';

const COMMENT = /^(\/\/|\/?\*|#(?!\s*(define|undef|if|el|pragma)|!?\[))/;
const IMPORT = /^(import|from|(pub(\(\w+\))? )?(use|mod)|package)\b|^(const|let|var)\b[^=]*= *require\([^()]*\);?$/;
const MOD = /^(pub(\(\w+\))? )?mod \w+;$/;
/** A line within an import of several: names, a quoted path, or the closing bracket. */
const IMPORT_PART = /^(type )?[\w$]+( as [\w$]+)?(, *[\w$]+)*,?$|^(\w+ )?"[^"]*"$|^[)}];?$|^\} from /;

/** Nearly every edit touches imports or comments, which alone change nothing for a file's importers. */
export function changesWhatRuns({ before, after }: SymbolDifference): boolean {
  const [old, now] = [new Set(before?.own), new Set(after?.own)];
  return [...old, ...now]
    .filter((line) => old.has(line) !== now.has(line))
    .some((line) => ![COMMENT, IMPORT, IMPORT_PART].some((inert) => inert.test(line.trim())));
}

/** A Rust file that gains `mod` lines and loses nothing means what it did to its importers. */
export function addsOnlyModules({ before, after }: SymbolDifference): boolean {
  const [old, now] = [new Set(before?.own), new Set(after?.own)];
  const added = [...now].filter((line) => !old.has(line));
  return added.length > 0 && now.size === old.size + added.length && added.every((line) => MOD.test(line.trim()));
}

/** The names that both versions import, but from different places. */
export function reboundNames(before: Facts, after: Facts): string[] {
  const old = importsIn(before);
  return [...importsIn(after)].flatMap(([name, source]) => (old.has(name) && old.get(name) !== source ? name : []));
}

function importsIn(facts: Facts): Map<string, string> {
  const spell = (expr: number): string => {
    const { op, name, operands } = nodeAt(facts, expr);
    // A local may be defined in terms of itself.
    return op === Op.Slot ? '' : `${name}(${operands.map(spell)})`;
  };
  const imports = new Map<string, string>();
  for (const { name, flags, type } of facts.declarations) {
    if (!(flags & Flag.Hidden) || type === undefined) continue;
    if (flags & Flag.Alias || nodeAt(facts, type).op === Op.Module)
      imports.set(name, (imports.get(name) ?? '') + spell(type));
  }
  return imports;
}
