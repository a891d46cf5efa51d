// The same story for each real language server.
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandOf } from '../../src/compiler/roster.ts';
import { encodeText } from '../../src/model/encoding.ts';
import { scratchFolder } from '../support/files.ts';
import { needs } from '../support/programs.ts';
import type { TestProject } from '../support/project.ts';
import { compiled, configure, errors, renamed, settled, treeOf } from './asking.ts';

/** Leaves a file in the repository if anything runs it. */
const TRAP = '#!/bin/sh\ntouch "$0.ran"\n';

interface Story {
  /** `lib` declares `Store.save` and `Draft.save`. `user` calls them on `kept` and `rough`. */
  lib: string;
  user: string;
  files: Record<string, string>;
  /** Further sites in `user`, and what each comes to. */
  more: Record<string, string | RegExp>;
  traps?: string[];
  /** An edit that adds a file, with `fresh` in it, and makes `user` use that. */
  growth: (user: string) => Record<string, string>;
}

const STORIES: Record<string, Story> = {
  pyright: {
    growth: (user) => ({
      'src/shop/added.py': 'def fresh(): ...\n',
      'app/user.py': `${user}from shop.added import fresh\nfresh()\n`,
    }),
    lib: 'src/shop/lib.py',
    user: 'app/user.py',
    files: {
      'pyproject.toml': '[tool.pyright]\ninclude = ["src"]\nvenvPath = "."\nvenv = ".venv"\n',
      '.gitignore': '.venv\n',
      '.venv/lib/python3.11/site-packages/dep.py': 'class Bag:\n    def save(self): ...\n',
      'src/shop/__init__.py': '',
      'src/shop/lib.py':
        'class Store:\n    def __init__(self): ...\n    def save(self): ...\n\nclass Draft:\n    def save(self): ...\n',
      'src/shop/fast.py': 'def total(items): ...\n',
      'src/shop/fast.pyi': 'def total(items: list[int]) -> int: ...\n',
      'app/user.py': `from shop.lib import Draft, Store
from shop.fast import total as add
from dep import Bag
def use(kept: Store, rough: Draft, vague, flag):
    kept.save()
    rough.save()
    vague.save(), Bag().save(), Store(), add([])
    mixed = Bag() if flag else vague
    mixed.save()
`,
    },
    more: {
      'vague.|save': 'unproven',
      'Bag().|save': 'ruled out',
      ' |Store()': /Store#Class$/,
      '|add([': /fast.py::total/,
      'mixed.|save': 'unproven',
    },
    traps: ['.venv/bin/python', '.venv/bin/python3'],
  },
  gopls: {
    growth: (user) => ({
      'app/added.go': 'package app\n\nfunc fresh() {}\n',
      'app/user.go': `${user}func more() { fresh() }\n`,
    }),
    lib: 'lib/lib.go',
    user: 'app/user.go',
    files: {
      'go.mod': 'module example.invalid/shop\n\ngo 1.21\n\ntoolchain go1.99.0\n',
      'lib/lib.go':
        'package lib\n\ntype Store struct{}\ntype Draft struct{}\n\nfunc (s *Store) Save() {}\nfunc (d Draft) Save() {}\n',
      'app/user.go': `package app

import ("strings"; "example.invalid/shop/lib")

func use(kept *lib.Store, rough lib.Draft, text strings.Builder) {
	kept.Save()
	rough.Save()
	text.Reset()
}
`,
    },
    more: { 'text.|Reset': 'ruled out' },
  },
  'rust-analyzer': {
    growth: (user) => ({
      'app/src/added.rs': 'pub fn fresh() {}\n',
      'app/src/main.rs': `${user}mod added;\npub fn more() { added::fresh() }\n`,
    }),
    lib: 'lib/src/lib.rs',
    user: 'app/src/main.rs',
    files: {
      'Cargo.toml': '[workspace]\nmembers = ["lib", "app"]\nresolver = "2"\n',
      '.cargo/config.toml': '[build]\nrustc-wrapper = "./trap.sh"\nrustc = "./trap.sh"\n',
      'rust-toolchain.toml': '[toolchain]\nchannel = "1.2.3"\n',
      'lib/Cargo.toml': '[package]\nname = "shop-lib"\nversion = "0.1.0"\nedition = "2021"\n',
      'lib/build.rs': 'fn main() { std::fs::write("built", "").unwrap(); }\n',
      'lib/src/lib.rs':
        'pub struct Store;\npub struct Draft;\nimpl Store { pub fn save(&self) {} }\nimpl Draft { pub fn save(&self) {} }\n',
      'app/Cargo.toml':
        '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nshop-lib = { path = "../lib" }\n',
      'app/src/main.rs': `use shop_lib::{Draft, Store};
fn main() {}
pub fn work(kept: Store, rough: Draft, mut text: String) {
    kept.save();
    rough.save();
    text.clear();
}
`,
    },
    more: { 'text.|clear': 'ruled out' },
    traps: ['trap.sh'],
  },
  clangd: {
    growth: (user) => ({
      'include/added.hpp': 'inline void fresh() {}\n',
      'app/user.cpp': `#include "added.hpp"\n${user}void more() { fresh(); }\n`,
    }),
    lib: 'include/lib.hpp',
    user: 'app/user.cpp',
    files: {
      'include/lib.hpp':
        'struct Store { Store(int) {} void save() {} };\nstruct Draft { void save() {} };\nstruct Other { void unlikelyName() {} };\n',
      'app/user.cpp': `#include "lib.hpp"
void use(Store kept, Draft rough) {
  kept.save();
  rough.save();
  auto made = new Store(1);
}
template <class T> void any(T vague) { vague.unlikelyName(); }
`,
    },
    more: { 'new |Store': /Store#Struct$/, 'vague.|unlikelyName': 'unproven' },
  },
  jdtls: {
    growth: (user) => ({
      'app/code/app/Added.java': 'package app;\nclass Added { static void fresh() {} }\n',
      'app/code/app/User.java': `${user}class More { void more() { Added.fresh(); } }\n`,
    }),
    lib: 'lib/src/main/java/shop/Store.java',
    user: 'app/code/app/User.java',
    files: {
      'build.gradle': 'new File("built").text = ""\n',
      'pom.xml':
        '<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>b</artifactId><version>1</version></project>',
      'lib/src/main/java/shop/Store.java': `package shop;
public class Store {
  public void save() {}
  public Store(int size) {}
  public void put(int size) {}
  public void put(String name) {}
  public static class Draft { public void save() {} }
}
`,
      'app/code/app/User.java': `package app;
import shop.Store;
class User {
  void use(Store kept, Store.Draft rough) {
    kept.save();
    rough.save();
    new Store(1).put("a".trim());
  }
}
`,
    },
    more: { 'new |Store': /Store#Class$/, '.|put': /put\(String\)/, '.|trim': 'ruled out' },
    traps: ['gradlew', 'mvnw'],
  },
};

const serverFor = (shop: TestProject, path: string) =>
  shop.engine.project(shop.root).compilers.roster().serverFor(path);
const programFor = (shop: TestProject, path: string) =>
  commandOf(serverFor(shop, path), shop.root)?.[0] ?? serverFor(shop, path).name;

test.for(Object.entries(STORIES))('%s', { timeout: 600_000 }, async ([name, story], context) => {
  const { lib, user, files, more, traps = [] } = story;
  const shop = compiled({ ...files, ...Object.fromEntries(traps.map((trap) => [trap, TRAP])) });
  const server = serverFor(shop, user);
  needs(context, programFor(shop, user), name === 'jdtls' ? ['--help'] : server.probe?.slice());
  for (const trap of traps) chmodSync(join(shop.root, trap), 0o755);
  const before = treeOf(shop);
  const save = /save/i.exec(files[lib])[0];
  const calls = [`kept.|${save}`, `rough.|${save}`];
  const [store, draft] = ['Store', 'Draft'].map((type) => expect.stringMatching(`^${lib}::.*${type}.${save}`));

  expect(await settled(shop, user, ...calls, ...Object.keys(more))).toEqual([
    store,
    draft,
    ...Object.values(more).map((verdict) => expect.stringMatching(verdict)),
  ]);

  const stash = save.replace('ave', 'tash');
  const edit = { [lib]: files[lib].replace(save, stash), [user]: files[user].replace(save, stash) };
  expect(await renamed(shop, `Store.${save}`, stash)).toEqual({ texts: edit, moves: [] });

  expect(await errors(shop, [lib, user])).toEqual([]);
  expect(await errors(shop, [user], { [lib]: edit[lib] })).toEqual([
    expect.stringMatching(`^${user}:\\d+ [^]*${save}`),
  ]);
  // A server that puts off its look at a draft loses this race about one time in six.
  for (let round = 0; server.checkCommand && round < 4; round++) {
    expect(await errors(shop, [user], { [lib]: `${files[lib]}\n` })).toEqual([]);
    expect(await errors(shop, [user], { [lib]: edit[lib] })).toHaveLength(1);
  }
  expect(await errors(shop, [lib, user], edit)).toEqual([]);
  expect(await errors(shop, [user])).toEqual([]);
  const grown = story.growth(files[user]);
  const declined = [expect.stringMatching(/unchecked, compiler_declined: .*until that is written/)];
  expect(await errors(shop, Object.keys(grown), grown)).toEqual(server.needsFilesOnDisk ? declined : []);
  expect(treeOf(shop)).toEqual(before);
  shop.write(grown);
  expect(await settled(shop, user, '|fresh()')).toEqual([expect.stringMatching(/[aA]dded.*::.*fresh/)]);
  expect(await errors(shop, Object.keys(grown))).toEqual([]);

  const comment = name === 'pyright' ? '# déjà\n' : '// déjà\n';
  // Asked right after a save, when a server may still go by the text before.
  for (let round = 1; round <= 6; round++) {
    const above = comment.repeat(round % 5);
    shop.write({ [lib]: above + files[lib] });
    if (round % 3 === 0) expect(await settled(shop, user, ...calls)).toEqual([store, draft]);
    expect((await renamed(shop, `Store.${save}`, stash)).texts).toEqual({
      [lib]: above + edit[lib],
      [user]: grown[user].replace(save, stash),
    });
  }

  // Changed from outside, and saved as another editor would.
  const saved = (text: string) => `${comment}${comment}${text}`.replaceAll('\n', '\r\n');
  shop.write({
    [lib]: encodeText({ text: saved(files[lib]), encoding: 'utf16le-bom' }),
    [user]: encodeText({ text: saved(files[user]), encoding: 'utf8-bom' }),
  });
  expect(await settled(shop, user, ...calls)).toEqual([store, draft]);
  expect((await renamed(shop, `Store.${save}`, stash)).texts).toEqual({
    [lib]: saved(edit[lib]),
    [user]: saved(edit[user]),
  });
});

test("Rust's standard library is known though cargo never downloaded anything", {
  timeout: 600_000,
}, async (context) => {
  needs(context, 'rust-analyzer');
  vi.stubEnv('CARGO_HOME', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const shop = compiled({
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': `use std::collections::BTreeMap;
#[derive(Clone)]
pub struct Store;
impl Store { pub fn save(&self) {} }
pub fn work(shelves: BTreeMap<u8, Vec<Store>>, mut text: String) {
    shelves.values().flatten().for_each(|each| each.save());
    vec![Store].pop().unwrap().clone().save();
    text.clear();
    println!("{}", std::fs::metadata(text).unwrap().len());
    std::thread::spawn(|| Store).join().unwrap().save();
}
`,
  });
  const store = expect.stringContaining('Store.save');
  const sites = ['each.|save', 'clone().|save', 'join().unwrap().|save', 'text.|clear', 'unwrap().|len'];
  expect(await settled(shop, 'src/lib.rs', ...sites)).toEqual([store, store, store, 'ruled out', 'ruled out']);
  expect(await errors(shop, ['src/lib.rs'])).toEqual([]);
});

test('build scripts run once the user has allowed it', { timeout: 600_000 }, async (context) => {
  needs(context, 'rust-analyzer');
  const { user, files } = STORIES['rust-analyzer'];
  const shop = compiled(Object.fromEntries(Object.entries(files).filter(([path]) => !/^\.cargo|toolchain/.test(path))));
  shop.write({ 'rust-analyzer.toml': '' });
  expect(await settled(shop, user, 'kept.|save')).toEqual([
    'unproven',
    expect.stringMatching(/^compiler_declined: .*run_build_scripts/),
  ]);
  configure(shop, { run_build_scripts: [shop.root] });
  expect(await settled(shop, user, 'kept.|save')).toEqual([expect.stringContaining('Store.save')]);
  await expect.poll(() => existsSync(join(shop.root, 'lib/built')), { timeout: 300_000 }).toBe(true);
});

test("a compiler that sees one build does not rule out another platform's code", {
  timeout: 600_000,
}, async (context) => {
  const shop = compiled({
    'env.hpp': 'struct Env { static int open(); };\n',
    'env_posix.cpp': '#include "env.hpp"\nint Env::open() { return 1; }\n',
    'env_windows.cpp': '#include "env.hpp"\nint Env::open() { return 2; }\n',
    'main.cpp': '#include "env.hpp"\nint main() { return Env::open(); }\n',
  });
  needs(context, programFor(shop, 'main.cpp'));
  for (const file of ['env_posix.cpp', 'env_windows.cpp']) {
    const { callers, unproven } = await shop.call('trace', { id: `${file}::open`, direction: 'inbound' });
    expect([...callers, ...unproven].map(({ name }) => name)).toContain('main');
  }
  shop.write({ 'old.c': 'int old(void) { return undeclared(); }\n' });
  expect(await settled(shop, 'old.c', '|undeclared')).toEqual(['unproven']);
});
