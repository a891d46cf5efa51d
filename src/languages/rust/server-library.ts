// The standard library, in the form of `rust-project.json`. rust-analyzer asks cargo for its crates, which fails offline
// unless the library's own dependencies were once downloaded. Then not even `String` is known, so we list the crates.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LaunchContext } from '../../model/language-server.ts';

/** Each with those that it uses. Lacking `hashbrown`, the server does not know what a `HashMap` or `HashSet` holds. */
const CRATES: Readonly<Record<string, readonly string[]>> = {
  core: [],
  alloc: ['core'],
  std_detect: ['core', 'alloc'],
  std: ['core', 'alloc', 'std_detect'],
  proc_macro: ['core', 'std'],
  test: ['core', 'std'],
};

/** The fields to add to a project whose standard library has its source in `library`. None if it is not there. */
export async function standardLibrary(library: string, run: LaunchContext['run']): Promise<object> {
  if (!existsSync(library)) return {};
  if (await isDescribedByCargo(library, run)) return { sysroot_src: library };
  return { sysroot_src: library, sysroot_project: { crates: cratesIn(library) } };
}

async function isDescribedByCargo(library: string, run: LaunchContext['run']): Promise<boolean> {
  const host = /^host: (\S+)/m.exec((await run('rustc', ['-vV'])) ?? '')?.[1];
  if (!host) return false;
  const args = ['metadata', '--format-version=1', '--offline', '--locked', `--filter-platform=${host}`];
  // The library's manifests use features that only a nightly cargo accepts.
  const output = await run('cargo', [...args, `--manifest-path=${join(library, 'Cargo.toml')}`], {
    RUSTC_BOOTSTRAP: '1',
  });
  return output !== undefined;
}

function cratesIn(library: string): object[] {
  const rootOf = (name: string): string => join(library, name, 'src', 'lib.rs');
  const names = Object.keys(CRATES).filter((name) => existsSync(rootOf(name)));
  return names.map((name) => ({
    display_name: name,
    root_module: rootOf(name),
    edition: editionOf(join(library, name, 'Cargo.toml')),
    is_workspace_member: false,
    // They take modules from each other's folders by `#[path]`.
    source: { include_dirs: [library], exclude_dirs: [] },
    deps: (CRATES[name] ?? [])
      .filter((used) => names.includes(used))
      .map((used) => ({ crate: names.indexOf(used), name: used })),
  }));
}

function editionOf(manifest: string): string {
  const text = existsSync(manifest) ? readFileSync(manifest, 'utf8') : '';
  return /^edition\s*=\s*"(\d+)"/m.exec(text)?.[1] ?? '2024';
}
