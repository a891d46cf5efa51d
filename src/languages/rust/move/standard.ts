// What the mover must know of the standard library: what needs no import, and which imports are traits.
import { wordSet } from '../../../model/renaming.ts';
import type { Item } from './model.ts';

export const STANDARD_CRATES = wordSet('std core alloc');
export const PRIMITIVE = /^(?:bool|char|str|[iuf]\d+|[iu]size)$/;

const PRELUDE_BY_MODULE: Record<string, string> = {
  option: 'Option',
  'option::Option': 'Some None',
  result: 'Result',
  'result::Result': 'Ok Err',
  marker: 'Copy Send Sized Sync Unpin',
  ops: 'Drop Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce',
  mem: 'drop size_of size_of_val align_of align_of_val',
  clone: 'Clone',
  cmp: 'PartialEq PartialOrd Eq Ord',
  convert: 'AsRef AsMut Into From TryFrom TryInto',
  default: 'Default',
  iter: 'Iterator Extend IntoIterator DoubleEndedIterator ExactSizeIterator FromIterator',
  future: 'Future IntoFuture',
  boxed: 'Box',
  borrow: 'ToOwned',
  string: 'String ToString',
  vec: 'Vec',
};
const PRELUDE = new Map(
  Object.entries(PRELUDE_BY_MODULE).flatMap(([module, names]) => [...wordSet(names)].map((name) => [name, module])),
);

/** Those that `#![no_std]` takes away. */
export const NEEDS_STD = wordSet('Box ToOwned String ToString Vec vec format print println eprint eprintln dbg');

export const STANDARD_MACROS = wordSet(`assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert
  debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str line
  matches module_path option_env panic print println stringify thread_local todo try unimplemented unreachable vec
  write writeln Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd test bench cold non_exhaustive no_mangle
  track_caller used default unsafe global_allocator automatically_derived`);

export function mayBeStandardMacro(name: string): boolean {
  return STANDARD_MACROS.has(name) || /^(?:ready|pin|(?:global_)?asm|addr_of\w*|offset_of|is_\w+_detected)$/.test(name);
}

export function isStandard({ kind, name }: Item): boolean {
  return kind === 'external' && STANDARD_CRATES.has(name.split('::', 1)[0] ?? '');
}

/** `core::fmt` and `std::fmt` are one module. */
export function isSameItem(a: Item, b: Item): boolean {
  const inCrate = ({ name }: Item): string | undefined => /::.*/.exec(name)?.[0];
  return a === b || (isStandard(a) && isStandard(b) && inCrate(a) !== undefined && inCrate(a) === inCrate(b));
}

/** Whether an import gives what the name means without it. */
export function repeatsPrelude(item: Item, name: string, isMacro: boolean): boolean {
  if (!isStandard(item) || !item.name.endsWith(`::${name}`)) return false;
  return isMacro ? STANDARD_MACROS.has(name) : item.name.endsWith(`::${preludePath(name)?.join('::')}`);
}

/** The path after `std::` of a name that needs no import. */
export function preludePath(name: string): string[] | undefined {
  const module = PRELUDE.get(name) ?? (PRIMITIVE.test(name) ? 'primitive' : undefined);
  return module === undefined ? undefined : [...module.split('::'), name];
}

const IO = {
  Read: 'read read_vectored read_to_end read_to_string read_exact by_ref bytes chain take',
  Write: 'write write_vectored write_all write_fmt flush by_ref',
  BufRead: 'fill_buf consume read_until skip_until read_line split lines',
  Seek: 'seek rewind stream_position seek_relative',
};
const OPERATORS = 'Add Sub Mul Div Rem Shl Shr BitAnd BitOr BitXor'.split(' ');
const FORMATS = 'Debug Display Binary Octal LowerHex UpperHex LowerExp UpperExp Pointer'.split(' ');

/** By module and name. */
const METHODS_BY_TRAIT: Record<string, string> = {
  ...Object.fromEntries(
    Object.entries(IO).flatMap(([name, methods]) => [`io::${name}`, `prelude::${name}`].map((key) => [key, methods])),
  ),
  ...Object.fromEntries(FORMATS.map((name) => [`fmt::${name}`, 'fmt'])),
  ...Object.fromEntries(OPERATORS.map((name) => [`ops::${name}`, name.toLowerCase()])),
  ...Object.fromEntries(OPERATORS.map((name) => [`ops::${name}Assign`, `${name.toLowerCase()}_assign`])),
  'prelude::*': Object.values(IO).join(' '),
  'io::IsTerminal': 'is_terminal',
  'fmt::Write': 'write_str write_char write_fmt',
  'ops::Neg': 'neg',
  'ops::Not': 'not',
  'ops::Deref': 'deref',
  'ops::DerefMut': 'deref_mut',
  'ops::Index': 'index',
  'ops::IndexMut': 'index_mut',
  'ops::RangeBounds': 'start_bound end_bound',
  'str::FromStr': 'from_str',
  'hash::Hash': 'hash hash_slice',
  'hash::Hasher': `finish write ${[8, 16, 32, 64, 128, 'size'].map((bits) => `write_u${bits} write_i${bits}`).join(' ')}`,
  'hash::BuildHasher': 'build_hasher hash_one',
  'error::Error': 'source description cause',
  'borrow::Borrow': 'borrow',
  'borrow::BorrowMut': 'borrow_mut',
  'borrow::ToOwned': 'to_owned clone_into',
  'string::ToString': 'to_string',
  'convert::TryFrom': 'try_from',
  'convert::TryInto': 'try_into',
  'iter::FromIterator': 'from_iter',
  'iter::Sum': 'sum',
  'iter::Product': 'product',
  'any::Any': 'type_id',
  'future::Future': 'poll',
  'future::IntoFuture': 'into_future',
  'task::Wake': 'wake wake_by_ref',
  'net::ToSocketAddrs': 'to_socket_addrs',
  'process::Termination': 'report',
  'alloc::GlobalAlloc': 'alloc dealloc alloc_zeroed realloc',
  'ffi::OsStrExt': 'from_bytes as_bytes encode_wide',
  'ffi::OsStringExt': 'from_vec into_vec from_wide',
  'fs::PermissionsExt': 'mode set_mode from_mode',
};

/** The methods that importing a standard item brings. `unlisted` for a trait or glob that is not in the table. */
export function standardMethods(names: readonly string[]): ReadonlySet<string> | 'unlisted' | undefined {
  const last = names.at(-1) ?? '';
  const isPlatforms = names[1] === 'os';
  const methods = last === '*' && names[1] !== 'io' ? undefined : METHODS_BY_TRAIT[names.slice(-2).join('::')];
  if (methods !== undefined) return wordSet(methods);
  return last === '*' || last.endsWith('Ext') || (isPlatforms && /^(?:As|From|Into)[A-Z]/.test(last))
    ? 'unlisted'
    : undefined;
}

/** So common on standard types that a call says nothing about a dependency's trait. */
export const EVERYDAY_METHODS = wordSet(`clone into from new default to_string to_owned unwrap unwrap_or unwrap_or_else
  unwrap_or_default expect is_some is_none is_ok is_err ok ok_or ok_or_else as_ref as_mut as_str push push_str`);
