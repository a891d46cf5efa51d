import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

async function suspects(files, error_text: string) {
  const answer = await project(files).call('investigate_failure', { error_text });
  return answer.suspects.filter(({ evidence }) => /frame|here/.test(evidence[0])).map(({ name }) => name);
}

test.each([
  [
    'a Go module',
    { 'go.mod': 'module example.com/Kit/v2\n', 'mux.go': 'package kit\n\nfunc Use() {\n}\n' },
    (name) =>
      `panic: x\n\ngoroutine 1 [running]:\nv2.Use()\n\t/go/pkg/mod/example.com/!${name}/v2@v2.0.1/mux.go:3 +0x1\n`,
  ],
  [
    'an npm package',
    { 'core/package.json': '{ "name": "@acme/kit" }', 'core/lib/mux.js': 'export function Use() {\n}\n' },
    (name) => `Error: x\n    at Use (/app/node_modules/@acme/${name}/lib/mux.js:1:9)\n`,
  ],
  [
    'a crate',
    { 'Cargo.toml': '[package]\nname = "kit"\n', 'src/lib.rs': 'pub fn Use() {\n}\n' },
    (name) => `thread 'main' panicked at /u/.cargo/registry/src/index-1a/${name}-0.9.4/src/lib.rs:1:9:\nx\n`,
  ],
])('an installed copy of %s maps to its source, and another package does not', async (_, files, traceIn) => {
  expect(await suspects(files, traceIn('kit'))).toEqual(['Use']);
  expect(await suspects(files, traceIn('other'))).toEqual([]);
});

test("another project's file and function of the same names are not ours", async () => {
  const files = { 'web/app.py': 'def run():\n    serve()\n' };
  const traceIn = (folder: string) =>
    `Traceback (most recent call last):\n  File "/srv/${folder}/app.py", line 12, in run\n    main()\nKeyError: 1\n`;
  expect(await suspects(files, traceIn('shop'))).toEqual([]);
  expect(await suspects(files, traceIn('web'))).toEqual(['run']);
});

test("a frame in Go's library is ours only in the library's own source", async () => {
  const source = { 'math/big/int.go': 'package big\n\nfunc Div() {\n\tpanic(1)\n}\n' };
  const trace = 'panic: 1\n\ngoroutine 1 [running]:\nmath/big.Div()\n\t/usr/local/go/src/math/big/int.go:4 +0x45\n';
  const isPlacedIn = async (module: string) => {
    const made = project({ ...source, 'go.mod': `module ${module}\n` });
    return !(await made.call('investigate_failure', { error_text: trace })).frames[0].external;
  };
  expect([await isPlacedIn('std'), await isPlacedIn('example.com/std')]).toEqual([true, false]);
});
