import { crate } from '../crate.ts';
import { testMoves } from './moves.ts';

testMoves('file-moves', [
  [
    'a renamed module, with its submodules',
    'src/net.rs -> src/transport.rs',
    crate(`
    //- src/lib.rs
    pub mod net;
    mod user;
    pub use net::tcp::open;
    //- src/net.rs
    pub mod tcp;
    pub(in crate::net) const PORT: u16 = 1;
    pub struct Socket;
    //- src/net/tcp.rs
    pub fn open() -> u16 { super::PORT + crate::net::PORT }
    //- src/user.rs
    use crate::net::{self, tcp, Socket};
    pub fn go(net: u16) -> (Socket, u16) { (net::Socket, net + tcp::open()) }
    //- tests/it.rs
    use app::net;
    #[test]
    fn opens() { assert_eq!(net::tcp::open(), 2); }`),
  ],
  [
    'a module under another parent',
    'src/net/tcp.rs -> src/io/stream/tcp.rs',
    crate(`
    //- src/lib.rs
    mod net;
    //- src/net/mod.rs
    /// Streams.
    #[allow(clippy::all)]
    mod tcp;
    mod udp;

    use std::time::Duration;

    struct Peer { port: u16 }
    pub fn go() -> u16 { tcp::open(Peer { port: 1 }, Duration::ZERO) + udp::send() }
    //- src/net/tcp.rs
    use super::*;
    pub(super) fn open(peer: Peer, _: Duration) -> u16 { peer.port + include_str!("motd.txt").len() as u16 }
    #[cfg(test)]
    mod tests {
        #[test]
        fn sends() { assert_eq!(super::super::udp::send(), 1); }
    }
    //- src/net/udp.rs
    pub fn send() -> u16 { 1 }
    //- src/net/motd.txt
    Hello`),
  ],
  [
    'a folder, with the file beside it',
    'src/net -> src/wire',
    crate(`
    //- src/lib.rs
    mod net;
    pub fn go() { net::tcp::open(); net::udp::send() }
    //- src/net.rs
    pub mod tcp;
    pub mod udp;
    //- src/net/tcp.rs
    pub fn open() { crate::net::udp::send() }
    //- src/net/udp.rs
    pub fn send() {}`),
  ],
  [
    'a file that becomes mod.rs',
    'src/net.rs -> src/net/mod.rs',
    crate(`
    //- src/lib.rs
    pub mod net;
    //- src/net.rs
    pub mod tcp;
    //- src/net/tcp.rs
    pub fn open() {}`),
  ],
  [
    'a file into a folder of its own name',
    'src/net.rs -> src/net/core.rs',
    crate(`
    //- src/lib.rs
    mod net;
    pub fn go() { net::open() }
    //- src/net.rs
    pub fn open() {}`),
  ],
  [
    'a module whose macros others use',
    'src/macros.rs -> src/util/macros.rs',
    crate(`
    //- src/lib.rs
    #[macro_use]
    mod macros;
    mod user;
    mod util;
    //- src/macros.rs
    macro_rules! double { ($n:expr) => { $n * 2 }; }
    //- src/user.rs
    pub fn two() -> u8 { double!(1) }
    //- src/util.rs
    pub fn four() -> u8 { double!(2) }`),
  ],
  [
    'a module with a path attribute',
    'src/sys/unix.rs -> src/os/posix.rs',
    crate(`
    //- src/lib.rs
    #[path = "sys/unix.rs"]
    pub mod sys;
    //- src/sys/unix.rs
    pub mod fd;
    //- src/sys/fd.rs
    pub fn open() {}`),
  ],
  [
    'an included file',
    'data/words.txt -> assets/words.txt',
    crate(`
    //- src/lib.rs
    pub const A: &str = include_str!("../data/words.txt");
    pub const B: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/words.txt"));
    //- data/words.txt
    word`),
  ],
  [
    'a test that shares a module',
    'tests/a.rs -> tests/deep/main.rs',
    crate(`
    //- src/lib.rs
    pub fn go() {}
    //- tests/common/mod.rs
    pub fn setup() {}
    //- tests/a.rs
    mod common;
    #[test]
    fn a() { common::setup() }
    //- tests/b.rs
    mod common;
    #[test]
    fn b() { common::setup() }`),
  ],
  [
    'a module from a program to its library',
    'src/bin/tool/args.rs -> src/args.rs',
    crate(`
    //- src/lib.rs
    pub const DEPTH: u8 = 1;
    //- src/bin/tool/main.rs
    mod args;
    fn main() { println!("{}", args::parse().depth); }
    //- src/bin/tool/args.rs
    pub(crate) struct Args { pub(crate) depth: u8 }
    pub(crate) fn parse() -> Args { Args { depth: app::DEPTH } }`),
  ],
  [
    'a package of a workspace',
    'crates/base -> libs/core/base',
    `
    //- Cargo.toml
    [workspace]
    members = ["crates/*"]
    resolver = "2"
    //- crates/base/Cargo.toml
    [package]
    name = "base"
    edition = "2021"
    //- crates/base/src/lib.rs
    pub fn one() -> u8 { 1 }
    //- crates/shop/Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    [dependencies]
    base = { path = "../base" }
    //- crates/shop/src/lib.rs
    pub fn two() -> u8 { base::one() + 1 }`,
  ],
]);
