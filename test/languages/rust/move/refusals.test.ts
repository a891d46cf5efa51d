import { crate } from '../crate.ts';
import { testRefusals } from './moves.ts';

testRefusals([
  [
    'a call that a trait in the target would make ambiguous',
    'Id -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    use std::fmt;
    struct Id(u8);
    impl fmt::Display for Id { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { self.0.fmt(f) } }
    //- src/b.rs
    use std::fmt::Debug;
    fn show(_: impl Debug) {}`),
    'conflict',
    /^src\/a.rs:3: `Debug` would be in scope/,
  ],
  [
    'a name that the target has',
    'src/a.rs::run -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    pub fn run() {}
    //- src/b.rs

    pub fn run() {}`),
    'conflict',
    /^src\/b.rs:2: `run` already/,
  ],
  [
    'a target that is compiled only sometimes',
    'run -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    #[cfg(test)]
    mod b;
    //- src/a.rs
    pub fn run() {}
    pub fn go() { run() }
    //- src/b.rs
    fn other() {}`),
    'not_movable',
    /^src\/a.rs:2: .*cfg\(test\)/,
  ],
  [
    'a private item that a macro declares',
    'make -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    macro_rules! id { ($name:ident) => { struct $name; }; }
    id!(Key);
    fn make() { let _ = Key; }
    //- src/b.rs
    fn other() {}`),
    'not_visible',
    /^src\/a.rs:3: `Key` is declared by `id!` at src\/a.rs:2/,
  ],
  [
    'a captured name that the target gives another meaning',
    'show -> src/b.rs',
    crate(`
    //- src/lib.rs
    mod a;
    mod b;
    //- src/a.rs
    const MAX: u8 = 1;
    fn show() { println!("{MAX}") }
    //- src/b.rs
    const MAX: u8 = 2;`),
    'conflict',
    /^src\/a.rs:2: `MAX`/,
  ],
  [
    'a crate that its users cannot name',
    'run -> src/main.rs',
    crate(`
    //- src/lib.rs
    fn run() {}
    pub fn go() { run() }
    //- src/main.rs
    fn main() {}`),
    'not_importable',
    /^src\/lib.rs:2: `run` would be in the crate src\/main.rs/,
  ],
  [
    'a dependency that only tests have',
    'sample -> src/lib.rs',
    crate(
      `
    //- src/lib.rs
    pub fn go() {}
    //- tests/it.rs
    use rand::random;
    fn sample() -> u8 { random() }`,
      '[dev-dependencies]\nrand = "0.8"',
    ),
    'not_importable',
    /needs the crate `rand`/,
  ],
  [
    'an impl that would be an orphan',
    'Config -> src/lib.rs',
    crate(`
    //- src/lib.rs
    pub fn go() {}
    //- src/main.rs
    mod a;
    struct Config;
    fn main() {}
    //- src/a.rs
    impl crate::Config { fn load() {} }`),
    'not_movable',
    /^src\/a.rs:1: this impl/,
  ],
  [
    'main',
    'src/main.rs::main#Function -> src/a.rs',
    crate(`
    //- src/main.rs
    fn main() {}`),
    'not_movable',
    /root of its crate/,
  ],
  [
    'a file name that is no identifier',
    'run -> src/my-run.rs',
    crate(`
    //- src/lib.rs
    fn run() {}`),
    'not_a_module',
    /cannot name a Rust module/,
  ],
  [
    'a file outside every crate',
    'run -> tools/run.rs',
    crate(`
    //- src/lib.rs
    fn run() {}`),
    'not_a_module',
    /folder of any crate/,
  ],
  [
    'a file that nothing declares',
    'run -> src/lib.rs',
    crate(`
    //- src/lib.rs
    fn go() {}
    //- src/a.rs
    fn run() {}`),
    'not_a_module',
    /No `mod` declares src/,
  ],
  [
    'a root that Cargo would not find',
    'src/lib.rs -> src/core.rs',
    crate(`
    //- src/lib.rs
    fn run() {}`),
    'not_movable',
    /Cargo would not find it/,
  ],
  [
    'a module that would become a crate',
    'src/a.rs -> tests/a.rs',
    crate(`
    //- src/lib.rs
    mod a;
    //- src/a.rs
    fn run() {}`),
    'not_a_module',
    /root of a crate/,
  ],
  [
    'a name that is taken',
    'src/a.rs -> src/fmt.rs',
    crate(`
    //- src/lib.rs
    mod a;
    use std::fmt;
    //- src/a.rs
    fn run() {}`),
    'conflict',
    /^src\/lib.rs:2: the name `fmt` is taken/,
  ],
  [
    'a file that a macro declares',
    'src/a.rs -> src/b.rs',
    crate(`
    //- src/lib.rs
    macro_rules! modules { () => { mod a; }; }
    modules!();
    //- src/a.rs
    fn run() {}`),
    'not_movable',
    /`modules!` may be what declares/,
  ],
]);
