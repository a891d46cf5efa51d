// Renames that concern modules, and names that only look as if they clash.
import { describe, expect, test } from 'vitest';
import { expectRefusal, expectRename, MODES, projectFor, sideOf, textsOf } from '../../../refactor/rename/renames.ts';
import { crate } from '../crate.ts';

const MODULES = [
  [
    'a file, with its folder',
    crate(`
    //- src/lib.rs
    mod «net|wire»;
    pub fn go() { «net|wire»::tcp::open() }
    //- src/«net|wire».rs
    pub mod tcp;
    //- src/«net|wire»/tcp.rs
    pub fn open() { let net = crate::«net|wire»::tcp::open; drop(net) }`),
  ],
  [
    'a folder with a mod.rs',
    crate(`
    //- src/lib.rs
    mod «net|wire»;
    use «net|wire»::open;
    pub fn go() { open() }
    //- src/«net|wire»/mod.rs
    pub fn open() {}`),
  ],
  [
    'an inline module',
    crate(`
    //- src/lib.rs
    mod user;
    mod «net|wire» { pub fn open() {} }
    pub fn go() { «net|wire»::open() }
    //- src/user.rs
    use crate::«net|wire»::{self, open};
    pub fn go() { open(); «net|wire»::open() }`),
  ],
];

describe.for(MODES)('%s', { timeout: 600_000 }, (mode) => {
  test.for(mode === 'with its server' ? MODULES.slice(0, 1) : MODULES)('%s', async ([, files], context) => {
    const made = projectFor(context, mode, files);
    const { status, error } = await made.call('rename_symbol', { symbol: 'net', newName: 'wire' });
    expect(error?.message ?? status).toBe('applied');
    expect(textsOf(made, sideOf(files, 2))).toEqual(sideOf(files, 2));
  });
});

test('a method may take a name that another trait, or another type of the same name, has', async (context) => {
  const files = (trait: string, method: string) =>
    crate(`
    //- src/lib.rs
    pub trait Sized2 { fn ${trait}(&self) -> u8; }
    pub mod a { pub struct Error; impl Error { pub fn ${method}() {} } }
    pub mod b { pub struct Error; impl Error { pub fn make() {} pub fn other() {} } }
    pub trait Counted { fn total(&self) -> u8; }`);
  for (const [symbol, newName, marked] of [
    ['size', 'total', files('«size|total»', 'build')],
    ['build', 'make', files('size', '«build|make»')],
  ])
    await expectRename(projectFor(context, 'without a server', marked), marked, { symbol, newName });
  const plain = files('size', 'build');
  await expectRefusal(
    projectFor(context, 'without a server', plain),
    plain,
    { symbol: 'other', newName: 'make' },
    'conflict',
  );
});

test('an associated type is renamed with its trait, and refused if that is outside the project', async (context) => {
  const files = (name: string) =>
    crate(
      `
    //- src/lib.rs
    pub trait Store { type ${name}; }
    pub struct Disk;
    impl Store for Disk { type ${name} = u8; }
    impl serde::de::Visitor<'_> for Disk { type Value = u8; }`,
      '[dependencies]\nserde = "1"',
    );
  const [plain, marked] = [files('Key'), files('«Key|Id»')];
  const made = projectFor(context, 'without a server', plain);
  await expectRefusal(made, plain, { symbol: 'Disk.Value', newName: 'Out' }, 'external_member');
  await expectRename(made, marked, { symbol: 'Disk.Key', newName: 'Id' });
});

test('two aliases of one type do not clash', async (context) => {
  const files = crate('//- src/lib.rs\npub type «Rows|Lines» = Vec<u8>;\npub type Cells = Vec<u8>;');
  await expectRename(projectFor(context, 'without a server', files), files, { symbol: 'Rows', newName: 'Lines' });
});

test("a name in a macro's body is renamed if it has no other meaning", async (context) => {
  const files = (type: string, macro: string, more = '') =>
    crate(`
    //- src/lib.rs
    pub struct ${type}(u8);
    macro_rules! convert { ($t:ty) => { impl From<$t> for ${type} { fn from(_: $t) -> ${type} { ${type}(${macro}!()) } } }; }
    macro_rules! ${macro} { () => { 0 }; }
    convert!(u8);
    ${more}`);
  for (const [symbol, newName, marked] of [
    ['Json', 'Value', files('«Json|Value»', 'zero')],
    ['zero', 'nil', files('Json', '«zero|nil»')],
  ])
    await expectRename(projectFor(context, 'without a server', marked), marked, { symbol, newName });
  const rival = files('Json', 'zero', 'mod web { use axum::Json; }');
  await expectRefusal(
    projectFor(context, 'without a server', rival),
    rival,
    { symbol: 'Json', newName: 'Value' },
    'unproven',
  );
});
