import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../support/files.ts';
import { needs } from '../../support/programs.ts';
import { JAVA_CASES } from './java-cases.ts';
import { expectMove, expectRefusal, move, sideOf, type Texts, withMarkAndCrlf } from './moves.ts';

const MAIN = 'src/main/java';

/** Each Java file is in the package that is named after its folder. */
function packages(files: Texts) {
  const texts = Object.entries(files).map(([path, code]) => {
    const clause = path.endsWith('.java') ? `package ${path.split('/').at(-2)};\n` : '';
    return `//- ${path.includes('src/') || !clause ? path : `${MAIN}/${path}`}\n${clause}${code}\n`;
  });
  return texts.join('');
}

describe('moves', () => {
  for (const { name, files, args } of JAVA_CASES)
    test(name, async () => {
      await expectMove(files, args);
    });

  test('what they leave compiles', { timeout: 240_000 }, (context) => {
    needs(context, 'javac', ['-version']);
    for (const { name, files } of JAVA_CASES) {
      const after = sideOf(files, 2);
      const args = ['-J-XX:TieredStopAtLevel=1', '-Xlint:none', '-d', 'out', ...Object.keys(after)];
      const { status, stderr } = spawnSync('javac', args, { cwd: scratchFolder(after), encoding: 'utf8' });
      expect(status, `${name}: ${stderr}`).toBe(0);
    }
  });

  for (const { name, files, args } of JAVA_CASES.filter(({ name }) => /clause,|nested class/.test(name)))
    test(`with CRLF: ${name}`, async () => {
      await expectMove(files, args, 'applied', withMarkAndCrlf);
    });

  test('say what they widened', async () => {
    const files = packages({ 'a/X.java': 'class X { int n; }', 'a/Y.java': 'class Y { int m = new X().n; }' });
    const { result } = await move(sideOf(files, 1), { symbol: 'X', to: `${MAIN}/b` });
    expect(result.summary).toMatch(/Widened to public: X, X\.n\./);
  });

  test('leave to do what is not Java', async () => {
    const files = packages({
      'a/X.java': 'public class X { XBuilder builder; Object url = X.class.getResource("x.txt"); }',
      'a/Y.java': 'class Y { String name = "a.X"; }',
      'src/main/kotlin/a/Z.kt': 'package a\nval x = X()',
      'src/main/resources/a/x.txt': 'x',
      'pom.xml': '<mainClass>a.X</mainClass>',
      'README.md': 'Run a.X.',
    });
    const { result } = await move(sideOf(files, 1), { symbol: 'X', to: `${MAIN}/b` });
    expect(result.status).toBe('partial');
    expect(result.manual_steps).toEqual(
      [/a\/x.txt/, /Z.kt names X/, /uses XBuilder/, /pom.xml:1 still spells a.X/, /Y.java:2/].map((each) =>
        expect.stringMatching(each),
      ),
    );
    expect(result.remaining).toContainEqual(expect.objectContaining({ file_path: 'README.md' }));
  });
});

describe('refusals', () => {
  test.for<[string, string, RegExp, Texts, string?]>([
    [
      'an inner class that uses its outer object',
      'not_movable',
      /O.java:4 uses `n`/,
      { 'a/O.java': 'class O {\nint n;\nclass X { int m = n; } }' },
    ],
    [
      'an inner class that names its outer object',
      'not_movable',
      /O.this/,
      { 'a/O.java': 'class O { class X { Object o = O.this; } }' },
    ],
    [
      "an inner class that uses its outer's type parameter",
      'not_movable',
      /parameter `T`/,
      { 'a/O.java': 'class O<T> { class X { T t; } }' },
    ],
    [
      'an inner class that calls an inherited method',
      'not_movable',
      /`interrupt`/,
      { 'a/O.java': 'class O extends Thread { class X { void f() { interrupt(); } } }' },
    ],
    ['a member', 'not_top_level', /not a class/, { 'a/O.java': 'class O { void X() {} }' }],
    [
      'a subclass of a sealed class',
      'not_movable',
      /sealed S/,
      { 'a/X.java': 'public final class X implements S {}', 'a/S.java': 'public sealed interface S permits X {}' },
    ],
    [
      'a second class that would have to be public',
      'not_exported',
      /X.java:2 would need H/,
      { 'a/X.java': 'public class X { H h; }', 'a/O.java': 'public class O {}\nclass H {}' },
    ],
    [
      'a public class in a file of another name',
      'conflict',
      /named X.java/,
      { 'a/X.java': 'public class X {}' },
      `${MAIN}/b/Y.java`,
    ],
    [
      'a name that the package has',
      'conflict',
      /already has/,
      { 'a/X.java': 'public class X {}', 'b/X.java': 'public class X {}' },
    ],
    [
      'a name that the new package would capture',
      'conflict',
      /`List` would mean/,
      { 'a/X.java': 'import java.util.*;\nclass X { List<X> l; }', 'b/List.java': 'class List<T> {}' },
    ],
    ['a folder that is no package name', 'not_importable', /`my-lib`/, { 'a/X.java': 'class X {}' }, `${MAIN}/my-lib`],
    [
      'test sources that main code needs',
      'not_importable',
      /Y.java:2 uses X/,
      { 'a/X.java': 'class X {}', 'a/Y.java': 'class Y { X x; }' },
      'src/test/java/a',
    ],
    [
      'a library that only tests have',
      'not_importable',
      /org.junit/,
      { 'src/test/java/a/X.java': 'import org.junit.Rule;\nclass X { Rule r; }' },
    ],
    [
      'the unnamed package',
      'not_importable',
      /unnamed/,
      { 'a/X.java': 'public class X {}', 'a/Y.java': 'class Y { X x; }' },
      MAIN,
    ],
  ])('%s', async ([, reason, message, files, to = `${MAIN}/b`]) => {
    const from = Object.keys(sideOf(packages(files), 1))[0];
    await expectRefusal(packages(files), { symbol: 'X', from, to }, reason, message);
  });
});
