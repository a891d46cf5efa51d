// Moves among conditions, macros and crates.
import { crate } from '../crate.ts';
import { testMoves } from './moves.ts';

const FEATURES = '[features]\nfast = []';

testMoves('configuration-moves', [
  [
    'alternatives under cfg, and their imports',
    'src/a.rs::table#Function -> src/b.rs',
    crate(
      `
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    #[cfg(not(feature = "fast"))]
    use std::collections::BTreeMap as Map;
    #[cfg(feature = "fast")]
    use std::collections::HashMap as Map;
    use std::rc::Rc;

    #[cfg(feature = "fast")]
    fn table() -> Map<u8, u8> { drop(Rc::new(1)); Map::new() }
    #[cfg(not(feature = "fast"))]
    fn table() -> Map<u8, u8> { Map::new() }

    pub fn size() -> usize { table().len() + *Rc::new(1) }
    //- src/b.rs
    pub fn other() {}`,
      FEATURES,
    ),
  ],
  [
    'out of a conditional module',
    'fast -> src/b.rs',
    crate(
      `
    //- src/lib.rs
    #[cfg(feature = "fast")]
    mod a;
    mod b;
    //- src/a.rs
    pub const LANES: u8 = 4;
    pub fn fast() -> u8 { LANES }
    //- src/b.rs
    pub fn other() {}`,
      FEATURES,
    ),
  ],
  [
    'one of two modules that share a name',
    'src/fast.rs::lanes -> src/b.rs',
    crate(
      `
    //- src/lib.rs
    mod b;
    #[cfg(feature = "fast")]
    #[path = "fast.rs"]
    mod sys;
    #[cfg(not(feature = "fast"))]
    #[path = "slow.rs"]
    mod sys;
    pub fn count() -> u8 { sys::lanes() }
    //- src/fast.rs
    pub fn lanes() -> u8 { 4 }
    //- src/slow.rs
    pub fn lanes() -> u8 { 1 }
    //- src/b.rs
    pub fn other() {}`,
      FEATURES,
    ),
  ],
  [
    'code that calls a macro, and what the macro names',
    'check -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::num::NonZeroU8;

    pub struct Fault { code: u8 }

    macro_rules! fail {
        ($code:expr) => {{
            let code = NonZeroU8::new($code).map_or(0, NonZeroU8::get);
            return Err(Fault { code });
        }};
    }

    pub fn check() -> Result<(), Fault> { fail!(1) }
    //- src/b.rs
    pub fn other() {}`),
  ],
  [
    'a new module follows the macros of its parent',
    'twice -> src/twice.rs',
    crate(`
    //- src/lib.rs
    mod a;

    macro_rules! double { ($n:expr) => { $n * 2 }; }

    fn twice(n: u8) -> u8 { double!(n) }

    pub fn four() -> u8 { twice(2) + a::one() }
    //- src/a.rs
    pub fn one() -> u8 { crate::twice(0) + 1 }`),
  ],
  [
    'an item that a macro names',
    'log -> src/b.rs',
    crate(`
    //- src/lib.rs
    #[macro_use]
    pub mod a;
    pub mod b;
    pub fn hello() { say!("a") }
    //- src/a.rs
    pub fn log(_: &str) {}
    #[macro_export]
    macro_rules! say { ($text:expr) => { $crate::a::log($text) }; }
    //- src/b.rs
    pub fn other() {}
    //- tests/it.rs
    #[test]
    fn says() { app::say!("b") }`),
  ],
  [
    'a macro',
    'double -> src/macros.rs',
    crate(`
    //- src/lib.rs
    #[macro_use]
    mod a;
    mod b;
    //- src/a.rs
    macro_rules! add { ($a:expr, $b:expr) => { $a + $b }; }
    macro_rules! double { ($n:expr) => { add!($n, $n) }; }
    pub(crate) use double;
    pub fn two() -> u8 { double!(1) }
    //- src/b.rs
    pub fn four() -> u8 { crate::a::double!(2) }`),
  ],
  [
    'a static in a macro, and a type that a macro declares',
    'DEPTH -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::cell::Cell;
    macro_rules! id { ($name:ident) => { #[derive(Clone, Copy)] pub struct $name; }; }
    id!(Depth);
    thread_local! {
        static DEPTH: Cell<Depth> = Cell::new(Depth);
    }
    pub fn depth() -> Depth { DEPTH.with(|depth| depth.get()) }
    //- src/b.rs
    pub fn other() {}`),
  ],
  [
    'variants that a glob brings, and an included file',
    'name -> src/text/names.rs',
    crate(`
    //- src/lib.rs
    mod a;
    //- src/a.rs
    use self::Kind::*;
    pub enum Kind { Big, Small }
    pub fn name(kind: Kind) -> &'static str {
        match kind { Big => include_str!("big.txt"), Small => "" }
    }
    //- src/big.txt
    big`),
  ],
  [
    'doc tests',
    'add -> src/sums.rs',
    crate(`
    //- src/lib.rs
    //! \`\`\`
    //! use app::math::{add, sub};
    //! # assert_eq!(app::math::add(1, 1), 2);
    //! assert_eq!(sub(add(1, 1), 1), 1);
    //! \`\`\`
    pub mod math;
    //- src/math.rs
    /// \`\`\`
    /// use app::math::*;
    /// assert_eq!(add(1, 2), 3);
    /// \`\`\`
    pub fn add(a: u8, b: u8) -> u8 { a + b }
    pub fn sub(a: u8, b: u8) -> u8 { a - b }`),
  ],
  [
    'from a program to a new library',
    'Config -> src/lib.rs',
    crate(`
    //- src/main.rs
    struct Config { depth: u8, spare: u8 }
    impl Config {
        fn load() -> Config { Config { depth: 1, spare: 0 } }
    }
    fn main() { println!("{}", Config::load().depth); }`),
  ],
  [
    'within a module that several tests share',
    'fixture -> tests/common/data.rs',
    crate(`
    //- src/lib.rs
    pub fn one() -> u8 { 1 }
    //- tests/common/mod.rs
    use app::one;
    pub fn fixture() -> u8 { one() }
    pub fn setup() {}
    //- tests/a.rs
    mod common;
    #[test]
    fn a() { common::setup(); }
    //- tests/b.rs
    mod common;
    #[test]
    fn b() { assert_eq!(common::fixture(), 1); }`),
  ],
  [
    'to another crate of the workspace',
    'Money -> base/src/money.rs',
    `
    //- Cargo.toml
    [workspace]
    members = ["base", "shop", "till"]
    resolver = "2"
    //- base/Cargo.toml
    [package]
    name = "my-base"
    edition = "2021"
    //- base/src/lib.rs
    pub type Cents = u32;
    //- shop/Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    [dependencies]
    my-base = { path = "../base" }
    //- shop/src/lib.rs
    mod price;
    pub use price::{free, Money};
    //- shop/src/price.rs
    use my_base::Cents;
    pub struct Money(Cents);
    pub fn free() -> Money { Money(0) }
    //- till/Cargo.toml
    [package]
    name = "till"
    edition = "2021"
    [dependencies]
    shop = { path = "../shop" }
    //- till/src/lib.rs
    pub fn open() -> shop::Money { shop::free() }`,
  ],
  [
    'edition 2015',
    'size -> src/b.rs',
    `
    //- Cargo.toml
    [package]
    name = "app"
    edition = "2015"
    //- src/lib.rs
    mod a;
    mod b;
    pub use a::size;
    pub struct Unit;
    //- src/a.rs
    use std::mem;
    use Unit;
    pub fn size() -> usize { mem::size_of::<Unit>() + mem::size_of::<::Unit>() }
    pub fn twice() -> usize { ::a::size() * 2 }
    //- src/b.rs
    pub fn other() {}`,
  ],
  [
    'lints that the old module allowed, and an import that may be a trait',
    'peek -> src/b.rs',
    crate(`
    //- src/lib.rs
    #![deny(warnings, unsafe_code)]
    mod a;
    mod b;
    pub use {a::peek, b::other};
    //- src/a.rs
    #![allow(unsafe_code)]
    use std::io::Read;
    pub fn peek(bytes: &[u8]) -> usize { unsafe { std::str::from_utf8_unchecked(bytes) }.bytes().count() }
    pub fn first(bytes: &[u8]) -> bool { bytes.bytes().next().is_some() }
    //- src/b.rs
    pub fn other() {}`),
  ],
]);
