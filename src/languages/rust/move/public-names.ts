// What other crates can name in a library.
import { type Crate, type Import, type Item, isExported } from './model.ts';
import { isAccessible } from './reach.ts';
import type { Resolver } from './resolver.ts';

export interface PublicNames {
  /** The shortest path to each item, after the crate's name. */
  routes: Map<Item, string[]>;
  /** The imports that any public path passes through. */
  imports: Set<Import>;
}

export function publicNames(resolver: Resolver, { root, isLibrary }: Crate): PublicNames {
  const routes = new Map<Item, string[]>(isLibrary && root.declaration ? [[root.declaration, []]] : []);
  const imports = new Set<Import>();
  for (const [{ inner }, route] of routes) {
    if (inner?.crate !== root.crate) continue;
    const named = resolver
      .namesIn(inner)
      .flatMap((name) => resolver.meanings(inner, name).map((found) => ({ name, found })));
    for (const { name, found } of named) {
      if (!isAccessible(found, 'public') || (found.item.kind === 'macro' && !isExported(found.item))) continue;
      for (const leaf of found.via) imports.add(leaf);
      if (name !== '_' && !routes.has(found.item)) routes.set(found.item, [...route, name]);
    }
    for (const found of resolver.traitsIn(inner))
      if (isAccessible(found, 'public')) for (const leaf of found.via) imports.add(leaf);
  }
  return { routes, imports };
}
