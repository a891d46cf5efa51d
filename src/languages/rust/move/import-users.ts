// Which code each import serves. One that has lost all its users goes, and one that is left with conditional
// users gets their conditions, since an unused import is a warning, and an error in some crates.
import { append } from '../../../model/collections.ts';
import { anyOf, beyond, conditionsOf } from './conditions.ts';
import type { ImportLedger } from './import-ledger.ts';
import { type Crate, type Found, type Import, isPrivate, type Place } from './model.ts';
import { type Need, traitsAround } from './needs.ts';
import { publicNames } from './public-names.ts';
import type { Resolver } from './resolver.ts';
import { isForTests } from './routes.ts';
import { isSameItem } from './standard.ts';
import type { Uses } from './uses.ts';

interface User {
  conditions: string[];
  isCertain: boolean;
}

export class ImportUsers {
  private readonly before: Map<Import, User[]>;

  constructor(
    private readonly resolver: Resolver,
    private readonly uses: Uses,
    private readonly needs: readonly Need[],
    private readonly ledger: ImportLedger,
    private readonly crates: readonly Crate[],
  ) {
    this.before = this.count();
  }

  tidy(): void {
    const { ledger, before } = this;
    const isLive = (leaf: Import): boolean => !ledger.removed.has(leaf) && leaf.statement?.kind !== 'crate';
    const candidates = (): Import[] => [...before.keys(), ...ledger.added].filter(isLive);
    let users = this.count();
    const unused = (): Import[] => candidates().filter((leaf) => !users.has(leaf));
    for (let dead = unused(); dead.length > 0; dead = unused()) {
      for (const leaf of dead) ledger.remove(leaf);
      users = this.count();
    }
    for (const leaf of candidates()) {
      const [old, now = []] = [before.get(leaf), users.get(leaf)];
      const required = beyond(requiredBy(now, leaf), old ? requiredBy(old, leaf) : []);
      const writable = required.filter((each) => !each.includes('!'));
      const hasLostUsers = !old || now.length < old.length;
      leaf.isDoubtful = hasLostUsers && (writable.length < required.length || !now.some(({ isCertain }) => isCertain));
      if (writable.length === 0) continue;
      if (!old) leaf.path.conditions = [...leaf.path.conditions, ...writable];
      else if (
        isPrivate(leaf) &&
        leaf.path.scope.declaration &&
        !leaf.statement?.wrapper &&
        leaf.path.segments.length > (leaf.isGlob ? 0 : 1)
      )
        this.restrict(leaf, writable);
    }
  }

  private restrict(leaf: Import, conditions: readonly string[]): void {
    const { scope, names } = leaf.path;
    this.ledger.remove(leaf);
    const details = { conditions: [...leaf.path.conditions, ...conditions] };
    this.ledger.add(scope, leaf.name, names, details).isDoubtful = leaf.isDoubtful;
  }

  private count(): Map<Import, User[]> {
    const { resolver } = this;
    const users = new Map<Import, User[]>();
    const serve = (found: readonly Found[], place: Place, isCertain: boolean): void => {
      const leaves = new Set(found.flatMap(({ via }) => via));
      const user = leaves.size > 0 && { conditions: conditionsOf(place), isCertain };
      if (user) for (const leaf of leaves) append(users, leaf, user);
    };
    for (const { path } of this.uses.paths)
      if (!this.ledger.isGone(path)) serve(resolver.resolve(path).flat(), path, true);
    for (const { place, found, isCertain } of this.needs) {
      const present = traitsAround(resolver, place.scope).filter(({ item }) => isSameItem(item, found.item));
      // Of several ways to a trait, the compiler counts the first that is always there.
      const last = present.findIndex(({ via }) => via.every(({ path }) => path.conditions.length === 0));
      serve(last < 0 ? present : present.slice(0, last + 1), place, isCertain);
    }
    for (const crate of this.crates)
      for (const leaf of publicNames(resolver, crate).imports) append(users, leaf, { conditions: [], isCertain: true });
    return users;
  }
}

/** What holds for all the users, and not for the import. */
function requiredBy(users: readonly User[], leaf: Import): string[] {
  const known = [...conditionsOf(leaf), ...(isForTests(leaf.path.scope.crate) ? ['test'] : [])];
  return anyOf(users.map(({ conditions }) => beyond(conditions, known)));
}
