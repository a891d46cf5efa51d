import { expect, test } from 'vitest';
import { childDirectories, declarationsOf } from '../../../src/languages/rust/rules/module-tree.ts';
import { sitesNamed } from '../../support/bindings.ts';
import { project } from '../../support/project.ts';
import { crate, manifest } from './crate.ts';

const callsOf = async (files: Parameters<typeof sitesNamed>[0], name: string) =>
  (await sitesNamed(files, name)).filter((site) => site.includes(' call '));

test('a workspace links path, inherited, renamed and patched dependencies, and no namesake from a registry', async () => {
  const files = {
    'Cargo.toml': `[workspace]\nmembers = ["*"]\n[workspace.package]\nedition = "2021"
      [workspace.dependencies]\nmy-core = { path = "core" }\n[patch.crates-io]\npatched = { path = "patched" }`,
    'core/Cargo.toml': manifest('my-core'),
    'core/src/lib.rs': 'pub fn run() {}',
    'util/Cargo.toml': manifest('util', '[lib]\nname = "tools"\npath = "code.rs"'),
    'util/code.rs': 'pub fn run() {}',
    'patched/Cargo.toml': manifest('patched'),
    'patched/src/lib.rs': 'pub fn run() {}',
    'log/Cargo.toml': manifest('log'),
    'log/src/lib.rs': 'pub fn run() {}',
    'app/Cargo.toml': `[package]\nname = "app"\nedition.workspace = true
      [dependencies]\nmy-core.workspace = true\nutil = { path = "../util" }\nlog = "1"\npatched = "1"
      [target.'cfg(unix)'.dev-dependencies]\nold = { path = "../log", package = "log" }`,
    'app/src/main.rs':
      'fn main() {\nmy_core::run();\ntools::run();\nlog::run();\npatched::run();\nold::run();\nutil::run();\n}',
  };
  expect(await callsOf(files, 'run')).toEqual([
    'app/src/main.rs:2 call core/src/lib.rs::run#Function',
    'app/src/main.rs:3 call util/code.rs::run#Function',
    'app/src/main.rs:4 call external (dependency)',
    'app/src/main.rs:5 call patched/src/lib.rs::run#Function',
    'app/src/main.rs:6 call log/src/lib.rs::run#Function',
    'app/src/main.rs:7 call unproven (unknown_name)',
  ]);
});

test('each target is a crate of its own that can name the library', async () => {
  const target = 'fn run() {}\nfn main() { crate::run(); app::run(); }';
  const roots = ['benches/b.rs', 'examples/e/main.rs', 'src/bin/tool.rs', 'src/main.rs', 'tests/t.rs', 'tools/x.rs'];
  const files = {
    'Cargo.toml': manifest('app', '[[bin]]\nname = "x"\npath = "tools/x.rs"'),
    'src/lib.rs': 'pub fn run() {}',
    ...Object.fromEntries(roots.map((path) => [path, target])),
  };
  expect(await callsOf(files, 'run')).toEqual(
    roots.flatMap((path) => [`${path}:2 call ${path}::run#Function`, `${path}:2 call src/lib.rs::run#Function`]),
  );
});

test('a module of several crates binds only what they agree on', async () => {
  const files = crate(`
    //- tests/a.rs
    mod common; fn setup() {} fn only() {}
    //- tests/b.rs
    mod common; fn setup() {}
    //- tests/common/mod.rs
    fn f() { crate::setup(); crate::only(); }
  `);
  expect(await callsOf(files, 'setup')).toEqual(['tests/common/mod.rs:1 call unproven (ambiguous)']);
  expect(await callsOf(files, 'only')).toEqual(['tests/common/mod.rs:1 call tests/a.rs::only#Function']);
});

const TREE = crate(`
  //- src/lib.rs
  mod a;
  mod outer { pub mod nested; }
  #[path = "elsewhere/moved.rs"]
  mod renamed;
  fn f() { a::b::run(); outer::nested::run(); renamed::child::run(); }
  //- src/a.rs
  pub mod b;
  //- src/a/b.rs
  pub fn run() {}
  //- src/b.rs
  pub fn run() {}
  //- src/outer/nested.rs
  pub fn run() {}
  //- src/elsewhere/moved.rs
  pub mod child;
  //- src/elsewhere/child.rs
  pub fn run() {}
`);

test('module files are found by the folder rules, inline modules and #[path]', async () => {
  expect(await callsOf(TREE, 'run')).toEqual([
    'src/lib.rs:5 call src/a/b.rs::run#Function',
    'src/lib.rs:5 call src/outer/nested.rs::run#Function',
    'src/lib.rs:5 call src/elsewhere/child.rs::run#Function',
  ]);
});

test('the module tree gives each file the `mod` that declares it, and the folder of its children', async () => {
  const described = await project(TREE).withGraph((graph) =>
    ['src/lib.rs', 'src/a/b.rs', 'src/outer/nested.rs', 'src/elsewhere/child.rs', 'src/b.rs'].map((path) => {
      const linker = graph.linkerFor(graph.index.file(path));
      const module = linker.entity(linker.file(path), 0);
      return [
        declarationsOf(linker, module.file).map(({ declaration }) => declaration.name),
        childDirectories(linker, module)[0],
      ];
    }),
  );
  expect(described).toEqual([
    [[], 'src'],
    [['b'], 'src/a/b'],
    [['nested'], 'src/outer/nested'],
    [['child'], 'src/elsewhere/child'],
    [[], 'src/b'],
  ]);
});

test.for([
  ['', 'src/lib.rs::util.run#Function'],
  ['edition = "2018"', 'src/user.rs::util.run#Function'],
])('a `use` path starts at the crate root only in the 2015 edition (%s)', async ([edition, target]) => {
  const files = {
    'Cargo.toml': `[package]\nname = "app"\n${edition}`,
    'src/lib.rs': 'mod user;\nmod util { pub fn run() {} }',
    'src/user.rs': 'mod util { pub fn run() {} }\nuse util::run;\nfn f() { try!(run()); }',
  };
  expect(await callsOf(files, 'run')).toEqual([`src/user.rs:3 call ${target}`]);
});

test.for([
  ['no manifest', {}],
  ['a manifest that does not parse', { 'Cargo.toml': '[package' }],
  ['a manifest with a byte-order mark and CRLF', { 'Cargo.toml': `\uFEFF${manifest('app').replaceAll('\n', '\r\n')}` }],
])('a crate links with %s', async ([, more]) => {
  const files = { ...more, 'src/main.rs': 'mod a;\r\nfn r#run() {}', 'src/a.rs': '// 🦀\r\nfn f() { crate::r#run() }' };
  expect(await callsOf(files, 'run')).toEqual(['src/a.rs:2 call src/main.rs::run#Function']);
});

test('globs that import each other end, and pass on only what is visible', async () => {
  const files = crate(`
    //- src/lib.rs
    mod a { pub use crate::b::*; pub fn shown() {} fn secret() {} }
    mod b { pub use crate::a::*; pub use self::circle as round; pub use self::round as circle; }
    use b::*;
    fn f() { shown(); secret(); round(); }
    fn circle() {}
    fn round_trip() {}
  `);
  expect(await callsOf(files, 'shown')).toEqual(['src/lib.rs:4 call src/lib.rs::a.shown#Function']);
  expect(await callsOf(files, 'secret')).toEqual(['src/lib.rs:4 call unproven (unknown_name)']);
  expect(await callsOf(files, 'round')).toEqual([expect.not.stringContaining('#')]);
});

test('a procedural macro is used by the name that its attribute gives it', async () => {
  const files = crate(
    `
    //- derive/Cargo.toml
    [package]
    name = "derive"
    //- derive/src/lib.rs
    #[proc_macro_derive(Shape)]
    pub fn expand() {}
    #[proc_macro_attribute]
    pub fn traced() {}
    //- src/lib.rs
    use derive::Shape;
    #[derive(Shape)]
    struct Disc;
    #[derive::traced]
    fn f() {}
  `,
    '[dependencies]\nderive = { path = "derive" }\n',
  );
  expect(await callsOf(files, 'Shape')).toEqual(['src/lib.rs:2 call derive/src/lib.rs::expand#Function']);
  expect(await callsOf(files, 'traced')).toEqual(['src/lib.rs:4 call derive/src/lib.rs::traced#Function']);
});
