// Renames that would change what a program does with no error from a compiler, or with no compiler to ask.
import { expect, test } from 'vitest';
import { expectRefusal, expectRename, projectFor } from './renames.ts';

const GO = '//- go.mod\nmodule m\n//- a.go\npackage a\n';
const RUST = '//- Cargo.toml\n[package]\nname = "a"\nedition = "2021"\n//- src/lib.rs\n';
const REGISTRY = '//- a.py\nALL = {}\ndef register(f):\n    ALL[f.__name__] = f\n    return f\n';

test.for([
  [
    'an optional property that a literal has by shape',
    'Options.retries',
    `
    //- a.ts
    export interface Options { «retries|next»?: number; loud?: boolean }
    export function open(options: Options) { return options.«retries|next»; }
    //- b.ts
    export const defaults = { retries: 5, loud: true };
    //- use.ts
    import { open } from './a';
    import { defaults } from './b';
    open(defaults);`,
    'use.ts:3',
  ],
  [
    'a method that a type has as optional',
    'Mine.setup',
    `
    //- a.ts
    interface Plugin { name: string; setup?(): void }
    class Mine { name = ''; «setup|next»() {} }
    export const plugin: Plugin = new Mine();`,
    'a.ts:3',
  ],
])('%s makes the result partial', async ([, symbol, files, step], context) => {
  const made = projectFor(context, 'with its server', files);
  const result = await expectRename(made, files, { symbol, newName: 'next' }, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining(step)]);
});

test('an optional property is renamed in full though an unrelated value has its name', async (context) => {
  const files = `
    //- a.ts
    interface Options { «retries|next»?: number }
    export const options: Options = { «retries|next»: 1 };
    export const other = { retries: 5 };`;
  const made = projectFor(context, 'with its server', files);
  await expectRename(made, files, { symbol: 'Options.retries', newName: 'next' });
});

test.for([
  [
    'an `in` test',
    'Cat.meow',
    `//- a.ts\nclass Cat { «meow|Next»() {} }\nexport const is = 'meow' in new Cat();`,
    'a.ts:2',
  ],
  [
    'a computed key',
    'start',
    '//- a.js\nconst table = { «start|Next»() {} };\nexport const run = (key) => table[key]();',
    'a.js:2',
  ],
  [
    'a subscript of its class',
    'Kind.BOOK',
    '//- a.py\n@keyed\nclass Kind:\n    «BOOK|Next» = 1\nKind["BOOK"]',
    'a.py:4',
  ],
  [
    'a format string',
    'Item.title',
    '//- a.py\nclass Item:\n    «title|Next» = 1\n"{0.title}".format(Item())',
    'a.py:3',
  ],
  [
    'a built name',
    'on_sale',
    '//- a.py\nclass A:\n    def «on_sale|Next»(self): pass\ngetattr(A(), "on_" + input())',
    'a.py:3',
  ],
  [
    'a Java enum',
    'Level.HIGH',
    '//- Level.java\nenum Level { «HIGH|Next» }\nclass A { Level a = Level.valueOf("HIGH"); }',
    'Level.java:2',
  ],
  ['pasted tokens', 'op_add', '//- a.c\n#define CALL(n) op_##n()\nint «op_add|Next»(void) { return 1; }', 'a.c:1'],
  [
    'a Go template',
    'Page.Title',
    `//- page.tmpl\n{{ .Title }}\n${GO}type Page struct{ «Title|Next» string }`,
    'page.tmpl:1',
  ],
  [
    'a Go key',
    'Page.Hits',
    `${GO}type Page struct {\n\t«Hits|Next» int\n\tSlug string \`json:"slug"\`\n}`,
    'serialized',
  ],
  [
    'a serde key',
    'Page.hits',
    '//- src/lib.rs\n#[derive(serde::Serialize)]\nstruct Page { «hits|Next»: u8 }',
    'serialized',
  ],
  ['its own name', 'add', '//- a.py\ndef «add|Next»(): pass\nassert «add|Next».__name__ == "add"', 'a.py:2'],
  [
    'a table of names',
    'add',
    '//- a.py\ndef «add|Next»(): pass\ntable = {f.__name__: f for f in [«add|Next»]}\ntable["add"]()',
    'a.py:3',
  ],
  [
    "a wrapper's name",
    'add',
    '//- a.py\ndef «add|Next»(): pass\nassert wrap(«add|Next»).__name__ == "add_once"',
    'a.py:2',
  ],
  [
    'a doc test',
    'add',
    `${RUST}/// ~~~\n/// use a::add;\n/// add();\n/// ~~~\npub fn «add|Next»() {}`,
    'src/lib.rs:2, 3',
  ],
  [
    'a doc test in an included document',
    'Sum.add',
    `//- README.md\n~~~rust\na::sum().add();\n~~~\n${RUST}#![doc = include_str!("../README.md")]\npub struct Sum;\nimpl Sum { pub fn «add|Next»(&self) {} }`,
    'README.md:2',
  ],
  [
    'a doctest',
    'add',
    '//- a.py\ndef «add|Next»():\n    """add\n    >>> "add" # add\n    >>> add()\n    """',
    'a.py:4 if',
  ],
  [
    'a protocol',
    'Loader.exec_module',
    '//- a.py\nclass Loader:\n    def «exec_module|Next»(self, m): pass',
    'standard library',
  ],
  [
    'a doctest of a field',
    'A.x',
    '//- a.py\nclass A:\n    """\n    >>> f(x)\n    >>> A().x\n    """\n    «x|Next» = 1',
    'a.py:4 if',
  ],
  [
    'a keyword on a later line of a doctest',
    'A.x',
    '//- a.py\nclass A:\n    """\n    >>> A(\n    ...     x = 1)\n    """\n    «x|Next» = 1',
    'a.py:4 if',
  ],
  ['a registry', 'add', `${REGISTRY}@register\ndef «add|Next»(): pass`, 'register registers it'],
  ['a call that registers it', 'add', `${REGISTRY}def «add|Next»(): pass\nregister(«add|Next»)`, 'register registers'],
  ['a command', 'add', '//- a.py\nimport click\n@click.command()\ndef «add|Next»(): pass', '@click.command'],
  ['a dotted path', 'add', '//- b.py\nJOB = "p.a:add"\n//- p/a.py\ndef «add|Next»(): pass', 'b.py:1'],
  [
    'a module that is loaded by a string',
    'add',
    '//- b.py\nimport importlib\nvars(importlib.import_module("p.a"))\n//- p/a.py\ndef «add|Next»(): pass',
    'b.py: it loads p/a.py',
  ],
  [
    'keywords from data',
    'Row.size',
    '//- a.py\nfrom dataclasses import dataclass\n@dataclass\nclass Row:\n    «size|Next»: int\nRow(**{})',
    'a.py:5',
  ],
  [
    'parsed JSON',
    'Row.size',
    '//- a.ts\ninterface Row { «size|Next»: 1 }\ninterface Page { rows: Row[] }\nexport const page = JSON.parse("") as Page;',
    'a.ts:3',
  ],
  [
    'a Go struct with no tags',
    'Page.Hits',
    `${GO}import "encoding/json"\ntype Page struct{ «Hits|Next» int }\nfunc send(v any) { json.Marshal(v) }\nfunc load() Page { return Page{} }\nfunc serve() { send(load()) }`,
    'serve (a.go:6)',
  ],
  ['a Go conversion', 'A.X', `${GO}type A struct{ «X|Next» int }\ntype B struct{ X int }\nvar b = B(A{})`, 'a.go:4'],
])('a name that is found through %s makes the result partial', async ([, symbol, files, step], context) => {
  const made = projectFor(context, 'without a server', files);
  const result = await expectRename(made, files, { symbol, newName: 'Next' }, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining(step)]);
});

test.for([
  [
    'a Go field with a key of its own',
    'Page.Slug',
    `${GO}type Page struct {\n\t«Slug|Next» string \`json:"slug"\`\n}`,
    'Next',
  ],
  [
    'a serde field with a key of its own',
    'Page.hits',
    '//- src/lib.rs\n#[derive(serde::Serialize)]\nstruct Page {\n#[serde(rename = "n")]\n«hits|next»: u8 }',
    'next',
  ],
  [
    'a Go function to a predeclared name that only a local has',
    'least',
    `${GO}func «least|min»() {}\nfunc f(min int) int { return min }`,
    'min',
  ],
  [
    'a function whose name is also a word in a string',
    'add',
    '//- a.py\ndef «add|next»(): pass\nif __name__ == "__main__":\n    print("add", «add|next».__doc__)',
    'next',
  ],
  [
    'a Go field that is not encoded',
    'Page.Hits',
    `${GO}import "encoding/json"\ntype Page struct{ «Hits|Next» int }\nvar p Page\nfunc send() { json.Marshal(1) }`,
    'Next',
  ],
  [
    'a Rust function that another replaces in some builds',
    'src/plain.rs::open',
    `//- Cargo.toml\n[package]\nname = "a"\nedition = "2021"\n//- src/plain.rs\npub fn «open|next»() {}\n//- src/fast.rs\npub fn «open|next»() {}
//- src/other.rs\npub fn open() {}
//- src/lib.rs\nmod fast;\nmod other;\nmod plain;\nuse plain::*;\n#[cfg(fast)]\nuse fast::«open|next»;\npub fn run() { «open|next»(); other::open() }`,
    'next',
  ],
  [
    'a Rust function that examples only speak of',
    'add',
    `${RUST}/// add\n/// ~~~text\n/// add()\n/// ~~~\n/// ~~~\n/// 1.add("add"); // add\n/// ~~~\npub fn «add|next»() {}`,
    'next',
  ],
  [
    "an annotation's value",
    'Tag.value',
    '//- Tag.java\n@interface Tag { String «value|name»() default ""; }\n@Tag(«|name = »"x") class A {}\n@Tag(«value|name» = "x") class B {}\n@Tag() class C {}',
    'name',
  ],
])('%s is renamed in full', async ([, symbol, files, newName], context) => {
  await expectRename(projectFor(context, 'without a server', files), files, { symbol, newName });
});

test.for([
  [
    'a Go built-in',
    'least',
    'min',
    `${GO}func least(a, b int) int { return 0 }\n//- b.go\npackage a\nvar low = min(1, 2)`,
  ],
  [
    'a word that a macro would replace',
    'MAX',
    'count',
    '//- a.c\n#define MAX 4\nstruct list { int items[MAX]; int count; };',
  ],
])('taking the name of %s is refused', async ([, symbol, newName, files], context) => {
  await expectRefusal(projectFor(context, 'without a server', files), files, { symbol, newName }, 'conflict');
});

test("a TypedDict's key is checked in files that only spell it as a string", { timeout: 120_000 }, async (context) => {
  const files = `
    //- a.py
    from typing import TypedDict
    class Row(TypedDict):
        title: str
    //- b.py
    from a import Row
    row: Row = {"title": "t"}`;
  const made = projectFor(context, 'with its server', files);
  await expectRefusal(made, files, { symbol: 'Row.title', newName: 'head' }, 'new_errors', /b\.py:2/);
});

test('a name of the C library makes the result partial when no compiler checks it', async (context) => {
  const files = '//- a.c\n#include <math.h>\nint «note|log»(int level) { return level; }';
  const made = projectFor(context, 'without a server', files);
  const result = await expectRename(made, files, { symbol: 'note', newName: 'log' }, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining('standard library')]);
});

test('a parameter that a call may fill from data makes the result partial', { timeout: 120_000 }, async (context) => {
  const files = '//- a.py\ndef connect(host, «port|number»=1):\n    return «port|number»\nconnect("h", **{"port": 2})';
  const made = projectFor(context, 'with its server', files);
  const result = await expectRename(made, files, { symbol: 'connect.port', newName: 'number' }, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining('a.py:3')]);
});

test('a required property is renamed in an untyped literal of another file', async (context) => {
  const files = `
    //- a.ts
    export interface Row { «size|next»: number }
    export function show(row: Row) { return row.«size|next»; }
    //- b.ts
    export const first = { «size|next»: 5 };
    export const other = { size: 5 };
    //- use.ts
    import { show } from './a';
    import { first } from './b';
    show(first);`;
  await expectRename(projectFor(context, 'with its server', files), files, { symbol: 'Row.size', newName: 'next' });
});
