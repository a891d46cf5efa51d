import type { Edit, EditKind } from '../case.ts';

/** Keeps the style of the name, which in Go and Rust has a meaning. */
function freshName(name: string): string {
  if (name === name.toUpperCase()) return `${name}_ANEW`;
  return /^_*[a-z\d]+(_[a-z\d]+)*$/.test(name) ? `${name}_anew` : `${name}Anew`;
}

export default {
  leastApplied: 0.95,
  next({ symbols, pick }): Edit {
    // A tuple's field and Python's special methods have no name that anyone could change.
    const nameable = symbols.filter(
      ({ kind, name }) => kind !== 'Module' && /^(?!__\w+__$)[#\p{L}_$][\p{L}\p{N}_$]*$/u.test(name),
    );
    const { id, name } = pick(nameable);
    return { tool: 'rename_symbol', args: { symbol: id, newName: freshName(name) } };
  },
} satisfies EditKind;
