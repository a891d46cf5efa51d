import { describe, expect, test } from 'vitest';
import { project } from '../support/project.ts';

/** Each candidate's confidence, by qualified name. */
async function audit(files, args = {}) {
  const { candidates } = await project(files).call('audit_unused', { precise: false, max_tokens: 20_000, ...args });
  return Object.fromEntries(candidates.map(({ qualified_name, confidence }) => [qualified_name, confidence]));
}

const APP = { 'package.json': '{ "private": true, "main": "main.ts" }' };

describe('TypeScript', () => {
  const barrel = {
    ...APP,
    'lib/one.ts': 'export function one() {}\n',
    'lib/two.ts': 'export function two() {}\n',
    'lib/index.ts': "export { one } from './one';\nexport * from './two';\n",
  };

  test('a namespace that is passed whole keeps all that it exports', async () => {
    expect(await audit({ ...barrel, 'main.ts': "import * as lib from './lib';\nconsole.log(lib);\n" })).toEqual({});
  });

  test.each([
    ['one', 'two'],
    ['two', 'one'],
  ])('reading only %s from a namespace leaves %s, whose re-export must go too', async (read, left) => {
    const main = `import * as lib from './lib';\nconsole.log(lib.${read});\n`;
    expect(await audit({ ...barrel, 'main.ts': main })).toEqual({ [left]: 'medium' });
  });

  test('nothing that a dynamic import hands on is safe to delete', async () => {
    const found = await audit({
      ...APP,
      'main.ts': "import { a } from './lazy';\na();\nimport('./lazy').then(console.log);\n",
      'lazy.ts': 'export function a() {}\nexport function handedOn() {}\n',
    });
    expect(found.handedOn).not.toBe('high');
  });

  test('finds dead cycles, and spares callbacks and default values', async () => {
    const main = `function onTick() {}
function fallback() {}
function start(then = fallback) { setTimeout(onTick); then(); }
function ping() { pong(); }
function pong() { ping(); }
// A comment on ping is no use of it.
start();
`;
    expect(await audit({ ...APP, 'main.ts': main })).toEqual({ ping: 'high', pong: 'high' });
  });

  test('an exports map publishes its sources, through build output and patterns', async () => {
    const found = await audit({
      'package.json': '{ "name": "kit", "exports": { ".": "./dist/index.js", "./extra/*": "./dist/extra/*.js" } }',
      'src/index.ts': "export { Shown } from './parts';\nexport * as tools from './tools';\n",
      'src/parts.ts': 'export class Shown {\n  open() {}\n  private shut() {}\n}\nexport function notShown() {}\n',
      'src/tools.ts': 'export function tool() {}\n',
      'src/extra/more.ts': 'export function more() {}\n',
    });
    expect(found).toEqual({ 'Shown.shut': 'high', notShown: 'high' });
  });

  test('a mention lowers a symbol and all that it needs, with the place', async () => {
    const made = project({
      ...APP,
      'main.ts': "import { go } from './actions';\ngo('byString');\n",
      'actions.ts': `export function go(name: string) {}
export function byString() { helper(); }
function helper() {}
export function byTemplate() {}
export function byConfig() {}
export function onlyTested() {}
`,
      'page.html': '<p>\n<a onclick="byTemplate()">',
      'jobs.yaml': 'run: byConfig\n',
      'actions.test.ts': "import { onlyTested } from './actions';\nonlyTested();\n",
    });
    const { candidates } = await made.call('audit_unused', { precise: false });
    expect(candidates.map((each) => [each.name, each.confidence, each.test_only, each.reasons.at(-1)])).toEqual([
      ['onlyTested', 'medium', true, 'Only tests reach it, through actions.test.ts.'],
      ['byString', 'low', false, 'It is named in a string at main.ts:2.'],
      ['byTemplate', 'low', false, 'It is named at page.html:2.'],
      ['byConfig', 'low', false, 'It is named at jobs.yaml:1.'],
      ['helper', 'low', false, 'It is needed by byString, which may be in use.'],
    ]);
  });

  test('tested code is checked against mentions, and is not test-only if code in doubt needs it', async () => {
    const made = project({
      ...APP,
      'main.ts': "import './jobs';\n",
      'jobs.ts': `export function shared() {}
export function nightly() { shared(); }
export function shown() {}
export function spare() {}
function dead() { spare(); }
`,
      'jobs.yaml': 'run: nightly\nshow: shown\n',
      'jobs.test.ts': "import { shared, shown, spare } from './jobs';\ntest('spare', () => [shared, shown, spare]);\n",
    });
    const { candidates } = await made.call('audit_unused', { precise: false });
    expect(candidates.map((each) => [each.name, each.confidence, each.test_only, each.reasons.join(' ')])).toEqual([
      ['dead', 'high', false, 'No use of it is known.'],
      ['spare', 'medium', true, 'Only tests reach it, through jobs.test.ts.'],
      ['nightly', 'low', false, 'No use of it is known. It is named at jobs.yaml:1.'],
      ['shown', 'low', true, 'Only tests reach it, through jobs.test.ts. It is named at jobs.yaml:2.'],
      ['shared', 'low', false, 'Tests reach it. It is needed by nightly, which may be in use.'],
    ]);
  });

  test("a page script's globals and what a directive exports are not safe to delete", async () => {
    const found = await audit({
      'public/video.js': 'function onPlayerReady() {}\n',
      'public/module.js': 'function hidden() {}\nexport {};\n',
      'wasm.go': 'package main\n\nfunc main() {}\n\n//go:wasmexport sum\nfunc add() {}\n',
    });
    expect(found).toEqual({ onPlayerReady: 'medium', hidden: 'high', 'main.add': 'low' });
  });

  test('with no manifest, what an unimported file passes on is public, and so are additions to globals', async () => {
    const found = await audit({
      'bundle.ts': "export * from './types';\nexport const version = 1;\n",
      'types.ts': 'declare global {\n  interface Window { kit: number }\n}\nexport type Shown = 1;\ntype Hidden = 2;\n',
    });
    expect(found).toEqual({ Hidden: 'high' });
  });

  test('an initializer runs although its variable is unused', async () => {
    const main = 'function listen() { return 1; }\nconst server = listen();\nconst LIMIT = 3;\nexport {};\n';
    expect(await audit({ ...APP, 'main.ts': main })).toEqual({ LIMIT: 'high', server: 'medium' });
  });

  test('the compiler settles a site that the linker left open', async () => {
    const files = {
      ...APP,
      'main.ts': `class Door { open() {} }
type Pick1<T> = T extends { inner: infer U } ? U : never;
declare const door: Pick1<{ inner: Door }>;
door.open();
export {};
`,
    };
    expect(await audit(files)).toEqual({ 'Door.open': 'low' });
    expect(await audit(files, { precise: true })).toEqual({});
  });
});

describe('Python', () => {
  test('a static method does not keep a function of its name', async () => {
    const script = `def tally():
    return 1

class Votes:
    @staticmethod
    def tally():
        return 2

print(Votes.tally())
`;
    expect(await audit({ 'count.py': script })).toEqual({ tally: 'high' });
  });

  test('decorators, outside bases, unproven sites and built names lower the confidence', async () => {
    const app = `import flask, plugins

app = flask.Flask(__name__)

@app.route("/")
def home(): pass

@plugins.mystery
def decorated(): pass

class Handler(flask.View):
    def dispatch_request(self): pass
    def _load(self): pass

class Plain:
    def maybe(self): pass
    def _on_close(self): pass
    def _dead(self): pass
    def used(self): pass

def run(thing, event):
    thing.maybe()
    getattr(thing, "_on_" + event)

Plain().used()
run(Handler(), "x")
`;
    expect(await audit({ 'app.py': app })).toEqual({
      'Plain._dead': 'high',
      'Plain._on_close': 'medium',
      decorated: 'low',
      'Handler.dispatch_request': 'low',
      'Handler._load': 'low',
      'Plain.maybe': 'low',
    });
  });

  test("a distribution's scripts and exports are in use, and its other public names may be", async () => {
    const found = await audit({
      'pyproject.toml': '[project]\nname = "kit"\n[project.scripts]\nkit = "kit.cli:launch"\n',
      'kit/__init__.py': 'from .core import shown\n',
      'kit/cli.py': 'def launch(): pass\n',
      'kit/core.py': 'def shown(): pass\ndef importable(): pass\ndef _hidden(): pass\n',
    });
    expect(found).toEqual({ _hidden: 'high', importable: 'medium' });
  });
});

describe('Rust', () => {
  const CRATE = { 'Cargo.toml': '[package]\nname = "kit"\nedition = "2021"\n[dependencies]\nserde = "1"\n' };

  test('macro arguments and attribute strings are uses', async () => {
    const main = `#[derive(serde::Deserialize, Default)]
struct Settings {
    #[serde(default = "usual_port")]
    port: u16,
}
impl std::fmt::Display for Settings {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "{}", self.port) }
}
fn usual_port() -> u16 { 80 }
fn label() -> u8 { 1 }
fn forgotten() {}
fn main() { println!("{} {}", label(), Settings::default()); }
`;
    expect(await audit({ ...CRATE, 'src/main.rs': main })).toEqual({ forgotten: 'high' });
  });

  test('a library offers what its public modules and re-exports reach', async () => {
    const found = await audit({
      ...CRATE,
      'src/lib.rs': 'pub mod open;\nmod shut;\nmod starred;\npub use shut::Lifted;\npub use starred::*;\n',
      'src/open.rs': 'pub fn offered() {}\npub(crate) fn inner() {}\nstruct Lone;\nimpl Lone {}\n',
      'src/shut.rs': 'pub struct Lifted;\nimpl Lifted {\n    pub fn make() {}\n}\npub fn stranded() {}\n',
      'src/starred.rs':
        'pub fn globbed() {}\nfn checked() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() { super::checked() }\n}\n',
    });
    expect(found).toEqual({ inner: 'high', Lone: 'medium', stranded: 'medium', checked: 'medium' });
  });
});

test('Java: a container calls its lifecycle methods', async () => {
  const pool = `import jakarta.annotation.*;
@jakarta.inject.Singleton
class Pool {
  @PostConstruct void fill() {}
  @PreDestroy void drain() {}
  @ModelAttribute void offer() {}
  private void forgotten() {}
}
`;
  expect(await audit({ 'Pool.java': pool })).toEqual({ 'Pool.forgotten': 'high' });
});

test('Java: a library may call the public methods of a class that it is handed', async () => {
  const bench = `public class Bench {
  public static void main(String[] args) { org.tool.Runner.run(Bench.class); }
  public void timeParsing() {}
}
`;
  expect(await audit({ 'Bench.java': bench })).toEqual({ 'Bench.timeParsing': 'medium' });
});

test('Go: methods may satisfy interfaces, and constants may be counted', async () => {
  const main = `package main

type shape interface{ area() int }
type square struct{}

func (square) area() int      { return 1 }
func (square) String() string { return "" }
func (square) Outside()       {}
func (square) forgotten()     {}

const (
	first = iota
	second
)

func init() {}

func main() {
	var s shape = square{}
	println(s.area(), second)
}
`;
  expect(await audit({ 'go.mod': 'module example.com/app\n', 'main.go': main })).toEqual({
    'main.square.forgotten': 'high',
    'main.square.Outside': 'medium',
    'main.first': 'medium',
  });
});

test('C: only what has internal linkage is safe', async () => {
  const found = await audit({
    'include/kit.h': 'int offered(void);\n',
    'kit.c':
      '#include "include/kit.h"\nstatic int part(void) { return 1; }\nstatic int forgotten(void) { return 2; }\nint linkable(void) { return 3; }\nint offered(void) { return part(); }\n',
  });
  expect(found).toEqual({ forgotten: 'high', linkable: 'medium' });
});

test('C: a header that the build installs is public wherever it is', async () => {
  const found = await audit({
    'CMakeLists.txt': 'add_library(kit kit.c)\ninstall(FILES kit.h DESTINATION include)\n',
    'kit.h': 'int offered(void);\n',
    'kit.c': '#include "kit.h"\nint offered(void) { return 1; }\nint linkable(void) { return 3; }\n',
  });
  expect(found).toEqual({ linkable: 'medium' });
});

describe('scope and paging', () => {
  const files = {
    'go.mod': 'module app\n',
    'main.go': 'package main\n\nfunc main() {}\n',
    'a.go': 'package main\n\nfunc outer() { inner() }\n',
    'b.go': 'package main\n\nfunc inner() {}\n',
  };

  test('what unused code outside the scope needs is not safe alone', async () => {
    expect(await audit(files)).toEqual({ 'main.outer': 'high', 'main.inner': 'high' });
    expect(await audit(files, { path: 'b.go' })).toEqual({ 'main.inner': 'medium' });
  });

  test.each([
    [{ limit: 1 }, null, 1],
    [{ path: 'main.go' }, 'nothing_found', 2],
    [{ path: 'nowhere' }, 'query_too_narrow', 2],
    [{ language: 'rust' }, 'query_too_narrow', 2],
    [{ offset: 9 }, 'query_too_narrow', 2],
  ])('%j offers the rest', async (args, reason, rest) => {
    const made = project(files);
    const { _meta } = await made.call('audit_unused', args);
    expect(_meta.empty_reason).toBe(reason);
    const [step] = _meta.next_steps;
    expect((await made.call(step.tool, step.args)).candidates).toHaveLength(rest);
  });

  test('a language that is not linked is not called clean', async () => {
    const { _meta } = await project({ 'a.rb': 'def lone; end\n' }).call('audit_unused');
    expect(_meta.empty_reason).toBe('unsupported_language');
  });
});

test("a Python module's private function may be reached by a name that another file computes", async () => {
  const app = project({
    'steps.py': 'def _first():\n    pass\n',
    'other.py': 'def _second():\n    pass\n',
    'main.py':
      'import sys\nimport other\nimport steps\n\nif __name__ == "__main__":\n    getattr(steps, sys.argv[1])()\n',
  });
  expect((await app.call('audit_unused', { precise: false })).candidates.map(({ name }) => name)).toEqual(['_second']);
});

test('the text gives a low candidate its most telling reason, once for all that share it', async () => {
  const site = project({
    '.gitignore': 'lost\n',
    'a.html': 'save load',
    'main.py':
      'from django import forms\n\nclass Form(forms.Form):\n    def save(self):\n        pass\n    def load(self):\n        pass\n\ndef lost():\n    pass\n\nForm()\n',
  });
  const text = await site.text('audit_unused', { precise: false });
  expect(text).toContain('high, safe to delete together (1):\nmain.py\n lost#Function 9-10\n');
  expect(text).toMatch(/ Form.save#Method 4-5, Form.load#Method 6-7: It may override a member of [\w ]+\.$/);
});
