import { expect, test } from 'vitest';
import { crate, manifest } from '../crate.ts';
import { run, testMoves, withoutServer } from './moves.ts';

testMoves('symbol-moves', [
  [
    'a public struct with a standard trait, to a new module',
    'Point -> src/point.rs',
    crate(`
    //- src/lib.rs
    pub mod shapes;
    pub mod user;
    //- src/shapes.rs
    use std::fmt;

    /// A place.
    #[derive(Clone, Copy)]
    pub struct Point {
        pub x: i32,
    }

    pub struct Line(pub Point, pub Point);

    // For logs.
    impl fmt::Display for Point {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{}", self.x)
        }
    }
    //- src/user.rs
    use crate::shapes::{Line, Point};

    /// See [\`crate::shapes::Point\`].
    pub fn start(line: Line) -> Point {
        println!("{}", crate::shapes::Point { x: 1 });
        line.0
    }
    //- tests/it.rs
    #[test]
    fn makes() {
        assert_eq!(app::shapes::Point { x: 1 }.x, 1);
    }
    //- examples/show.rs
    use app::shapes::Point as P;
    fn main() {
        println!("{}", P { x: 2 });
    }`),
  ],
  [
    "an item of a library's root keeps its path",
    'Version -> src/version.rs',
    crate(`
    //- src/lib.rs
    //! A crate.
    #![deny(missing_docs)]

    mod parse;

    /// A version.
    pub struct Version {
        major: u32,
        hidden: u32,
    }

    impl Version {
        fn new(major: u32) -> Self {
            Self { major, hidden: Self::secret() }
        }
        fn secret() -> u32 { 0 }
    }
    //- src/parse.rs
    use crate::Version;
    pub fn major() -> u32 { Version::new(1).major + vec![1].len() as u32 }
    //- src/main.rs
    fn main() { let _: Option<app::Version> = None; }`),
  ],
  [
    'use trees of every shape',
    'src/a.rs::run -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    mod c;
    pub use a::run as go;
    //- src/a.rs
    pub fn run() {}
    pub fn stay() {}
    //- src/b.rs
    use crate::a::run;

    pub fn twice() { run(); run() }
    //- src/c.rs
    use crate::{
        a::{self, run as start, stay},
        b::twice,
    };
    pub fn all() { start(); stay(); twice(); a::run(); }
    pub fn local() {
        use super::a::{run, stay as halt};
        run();
        halt();
    }
    pub fn glob() {
        use crate::a::*;
        assert_eq!(run(), self::super::a::run());
    }`),
  ],
  [
    'a glob that re-exported it',
    'Token -> src/token.rs',
    crate(`
    //- src/lib.rs
    mod lexer;
    mod only;
    pub use lexer::*;
    pub use only::*;
    //- src/lexer.rs
    pub struct Lexer(pub crate::Token);
    //- src/only.rs
    pub enum Token { A }
    //- tests/it.rs
    use app::*;
    #[test]
    fn names() { let _ = Lexer(Token::A); }`),
  ],
  [
    'what stays is widened, with the types in its signature',
    'report -> src/out/text.rs',
    crate(`
    //- src/lib.rs
    pub mod stats;
    //- src/stats.rs
    const WIDTH: usize = 4;
    struct Mean(f64, u8);
    struct Sum { total: f64, count: u8 }
    impl Sum {
        fn mean(&self) -> Mean { Mean(self.total, self.count) }
        fn len(&self) -> u8 { self.count }
    }
    fn sum() -> Sum { Sum { total: 1.0, count: 1 } }
    fn width() -> usize { 1 }

    fn report(width: usize) -> String {
        format!("{:WIDTH$} {width} {}", sum().mean().0, "a".len())
    }

    pub fn show() -> String { report(width()) }`),
  ],
  [
    'constructors and struct updates need every field',
    'build -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    #[derive(Default)]
    pub struct Options { depth: u8, wide: bool }
    pub struct Id(u8);
    pub fn build() -> (Options, Option<Id>) {
        (Options { depth: 1, ..Default::default() }, Some(1).map(Id))
    }
    //- src/b.rs
    pub fn other() {}`),
  ],
  [
    'only as far as the parent, in the style of mod.rs',
    'helper -> src/net/util/text.rs',
    crate(`
    //- src/lib.rs
    pub mod net;
    //- src/net/mod.rs
    pub mod tcp;
    pub(crate) const PORT: u16 = 1;
    //- src/net/tcp.rs
    fn helper() -> u16 { super::PORT + self::base() }
    fn base() -> u16 { 1 }
    pub fn open() -> u16 { helper() }`),
  ],
  [
    'traits that its method calls need',
    'save -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    mod ext;
    //- src/ext.rs
    pub trait Shout { fn shout(&self) -> String; }
    impl Shout for str { fn shout(&self) -> String { self.to_uppercase() } }
    //- src/a.rs
    use std::io::{self, Read, Write};
    use std::str::FromStr;

    use crate::ext::Shout;

    pub fn save(out: &mut Vec<u8>) -> io::Result<()> {
        let n = u8::from_str("1").unwrap();
        writeln!(out, "{n}{}", "a".shout())
    }

    pub fn load(mut from: &[u8]) -> io::Result<usize> {
        from.read_to_end(&mut Vec::new())
    }
    //- src/b.rs
    use std::fmt::Write;

    pub fn text() -> String {
        let mut text = String::new();
        text.write_str("a").unwrap();
        text
    }`),
  ],
  [
    'a trait, with its impls for foreign types',
    'Shout -> src/ext.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    pub trait Shout { fn shout(&self) -> u8; }
    impl Shout for str { fn shout(&self) -> u8 { 1 } }
    pub struct Dog;
    impl Shout for Dog { fn shout(&self) -> u8 { 2 } }
    //- src/b.rs
    use crate::a::*;
    pub fn both() -> u8 { "a".shout() + Dog.shout() }`),
  ],
  [
    'names that mean something else in the target',
    'parse -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::fmt::Error;
    pub fn parse() -> Result<Option<u8>, Error> { Err(Error) }
    //- src/b.rs
    pub struct Error;
    pub type Result<T> = std::result::Result<T, Error>;
    pub fn other() -> Result<()> { Ok(()) }`),
  ],
  [
    'an import that would capture a name in the target',
    'read -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::io::Result;
    pub fn read() -> Result<()> { Ok(()) }
    //- src/b.rs
    pub fn other() -> Result<(), u8> { Ok(()) }`),
  ],
  [
    'inline tests on both sides',
    'area -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::collections::HashMap;

    fn area(sides: &HashMap<u8, u8>) -> usize { sides.len() }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn counts() { assert_eq!(area(&HashMap::new()), 0); }
    }
    //- src/b.rs
    #[cfg(test)]
    use std::collections::HashMap;

    pub fn other() {}

    #[cfg(test)]
    mod tests {
        #[test]
        fn empty() { assert!(super::HashMap::<u8, u8>::new().is_empty()); }
    }`),
  ],
  [
    'a trait that would make a call in the target ambiguous is not imported',
    'Name -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::fmt::Debug;
    pub struct Name<T, U>(T, U) where T: Debug, Unit: Copy;
    #[derive(Clone, Copy)]
    pub struct Unit;
    //- src/b.rs
    use std::fmt;
    pub struct Id(u8);
    impl fmt::Display for Id {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { self.0.fmt(f) }
    }`),
  ],
  [
    'out of an inline module',
    'area -> src/size.rs',
    crate(`
    //- src/lib.rs
    mod shapes {
        use std::cmp::max;
        const UNIT: usize = 1;

        /// Never zero.
        pub fn area() -> usize {
            let label = "a
            b";
            max(UNIT, label.len())
        }

        pub fn twice() -> usize {
            2 * area()
        }
    }

    pub fn all() -> usize {
        shapes::area() + shapes::twice()
    }`),
  ],
]);

test('a byte-order mark, CRLF and emoji are kept', async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const made = withoutServer({
    'Cargo.toml': saved(manifest('app')),
    'src/lib.rs': saved('// 😀\n\nmod a;\nmod b;\nuse a::{\n    go,\n    run,\n    stay,\n};\n'),
    'src/a.rs': saved('pub fn go() {}\npub fn stay() {}\n\n/// 😀\npub fn run() {\n    go()\n}\n'),
    'src/b.rs': saved('fn other() {\n}'),
  });
  expect(await run(made, 'run -> src/b.rs')).toMatchObject({ status: 'applied' });
  expect(['lib', 'a', 'b'].map((name) => made.read(`src/${name}.rs`))).toEqual(
    [
      '// 😀\n\nmod a;\nmod b;\nuse a::{\n    go,\n    stay,\n};\nuse b::run;\n',
      'pub fn go() {}\npub fn stay() {}\n',
      'use crate::a::go;\n\nfn other() {\n}\n\n/// 😀\npub fn run() {\n    go()\n}\n',
    ].map(saved),
  );
});
