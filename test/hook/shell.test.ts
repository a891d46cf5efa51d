import { spawnSync } from 'node:child_process';
import { relative, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { identifierIn } from '../../src/hosts/hook/search-pattern.ts';
import { shellActions } from '../../src/hosts/hook/shell.ts';
import { pipelinesOf } from '../../src/hosts/hook/shell-words.ts';
import { scratchFolder } from '../support/files.ts';
import { fuzzing } from '../support/fuzzing.ts';
import { needs } from '../support/programs.ts';

const ROOT = resolve('/work');

function read(command: unknown, cwd = ROOT, hasRun = false) {
  const place = (path: string) => relative(cwd, path).replaceAll('\\', '/') || '.';
  return shellActions(command, cwd, hasRun)
    .map((action) => {
      if (action.kind === 'search')
        return `search ${action.name}${action.ignoresCase ? '/i' : ''} in ${action.paths.map(place)}`;
      if (action.kind === 'read') return `${action.extent} ${place(action.file)}${action.isAlone ? '' : '+'}`;
      return action.kind === 'overwrite' ? `overwrite ${place(action.file)}` : `sextant ${action.tool}`;
    })
    .join('; ');
}

test.for<[unknown, string]>([
  ['grep -rn total src', 'search total in src'],
  ['grep -rniE "total" . --include=*.ts --exclude-dir node_modules 2>/dev/null | head -20', 'search total/i in .'],
  ['grep -A3 -B 2 -m1 -e total a.ts b.ts', 'search total in a.ts,b.ts'],
  ['grep -r total', 'search total in .'],
  ['egrep -5 total src/*.ts', 'search total in src'],
  ["rg -n --color never -t py -g '!test' 'def total\\(' 2>&1 | grep -v test | sort", 'search total in .'],
  ['rg -S total', 'search total/i in .'],
  ['git grep -nw total -- "*.go"', 'search total in .'],
  ['cd app && rg total lib || true', 'search total in app/lib'],
  ['rg total; echo ---; rg other', 'search total in .; search other in .'],
  [['bash', '-lc', 'rg total'], 'search total in .'],
  ["/bin/zsh -lc 'cat a.ts'", 'whole a.ts'],
  ['cat a.ts', 'whole a.ts'],
  ['cat -n "my file.ts"', 'whole my file.ts'],
  ['cat größe.ts', 'whole größe.ts'],
  ['cat a.ts b.ts', 'whole a.ts+; whole b.ts+'],
  ['cat a.ts && echo done', 'whole a.ts+'],
  ['cat a.ts | head -n 40', 'part a.ts'],
  ["sed -n '10,80p;90,$p' a.ts", 'part a.ts'],
  ["nl -ba a.ts | sed -n '1,200p'", 'part a.ts'],
  ['tail -n +20 a.ts', 'part a.ts'],
  ["cat > a.ts <<'EOF'\n$(anything) `at all`\nEOF", 'overwrite a.ts'],
  ['cd app && cat <<EOF >a.ts\nx\nEOF', 'overwrite app/a.ts'],
  ['tee a.ts <<EOF > /dev/null\nx\nEOF', 'overwrite a.ts'],
  ['sextant trace total', 'sextant trace'],
])('%j is %s', ([command, expected]) => {
  expect(read(command)).toBe(expected);
});

test.for([
  'grep total',
  'grep -v total a.ts',
  'grep -rL total .',
  'grep -rf names.txt .',
  'rg -r other total',
  'rg --files total',
  'rg --pre ./script total',
  'git log | grep total',
  'git -C other grep total',
  'rg -l total | xargs sed -i s/total/sum/',
  'rg total && rm -rf build',
  'rg total > hits.txt',
  'rg "$NAME"',
  'rg `pwd`',
  'rg total ~/other',
  'rg total src/{a,b}',
  'rg total # and why',
  'rg total\nrm a.ts',
  'rg "total',
  'rg total &',
  'LC_ALL=C rg total',
  '(rg total)',
  'cat',
  'cat -',
  'cat *.ts',
  'cat -A a.ts',
  'cat < a.ts',
  'cat a.ts > b.ts',
  'cat a.ts | wc -l',
  'cat a.ts | python3',
  'cat a.ts || cat b.ts',
  'cat >> a.ts <<EOF\nx\nEOF',
  'tee -a a.ts <<EOF\nx\nEOF',
  'cat a.ts <<EOF > b.ts\nx\nEOF',
  'cd app; cat a.ts',
  'cd - && cat a.ts',
  'sed -i 1d a.ts',
  'sed -n 1,5p -i a.ts',
  "sed -n '/a/,/b/w out' a.ts",
  'tail -f a.ts',
  'constructor total',
  `rg total ${'a '.repeat(2_000)}`,
])('%j is not understood, and so proceeds', (command) => {
  expect(read(command)).toBe('');
});

test('after a command with cd has run, the file is whichever one exists, and never a guess', () => {
  const root = scratchFolder({ 'app/a.ts': '', 'app/both.ts': '', 'app/app/both.ts': '' });
  expect(read('cd app && cat a.ts', root, true)).toBe('whole app/a.ts');
  expect(read('cd app && cat a.ts', resolve(root, 'app'), true)).toBe('whole a.ts');
  expect(read('cd app && cat both.ts', resolve(root, 'app'), true)).toBe('');
});

test.for([
  ['total', 'total'],
  ['\\btotal\\b', 'total'],
  ['\\<total\\>', 'total'],
  ['^\\s*def\\s+total\\s*\\(', 'total'],
  ['export (async )?function total', 'total'],
  ['(?:class|interface) Cart\\b', 'Cart'],
  ['\\(def\\|class\\) total', 'total'],
  ['pub fn total<', 'total'],
  ['def total\\|\\.total(', 'total'],
  ['self\\.total', 'total'],
  ['Cart\\.total', 'Cart.total'],
  ['crate::cart::total', 'cart.total'],
  ['func \\(c \\*Cart\\) Total', 'Cart.Total'],
  ['func (.*) Total(', 'Total'],
  ['größe', 'größe'],
  ...['total|other', 'tot.*l', 'total price', 'tota[lk]', 'totals?', 'class', 'id', '', '404', 'a-total'].map(
    (each) => [each, ''],
  ),
])('the pattern %j names %j', ([pattern, expected]) => {
  const { qualifier = '', name = '' } = identifierIn([pattern]) ?? {};
  expect([qualifier, name].filter(Boolean).join('.')).toBe(expected);
});

const PIECES = [
  ...[
    'a',
    'total',
    '2',
    '-n',
    'é',
    ' ',
    ' ',
    ' ',
    ' ',
    '\t',
    '\u00a0',
    '\u2003',
    '\n',
    "'",
    "'",
    '"',
    '"',
    '\\',
    '\\b',
    '\\(',
    '\\ ',
  ],
  ...[
    '$',
    '$a',
    '`',
    '#',
    '~',
    '{',
    '}',
    ',',
    '[',
    ']',
    '(',
    ')',
    '!',
    '=',
    '.',
    '*',
    '?',
    "'$ |'",
    '"a$"',
    '"\\\\"',
    '"\\$a"',
  ],
];
const lines = (extra: string[]) =>
  fc.array(fc.constantFrom(...PIECES, ...extra), { maxLength: 9 }).map((pieces) => pieces.join(''));

test('a line that is accepted has the words that bash gives it', (context) => {
  needs(context, 'bash');
  const accepted = fc.sample(lines([]), fuzzing(8, 20_000)).flatMap((line) => {
    const [pipeline] = pipelinesOf(`show ${line}`) ?? [];
    return pipeline ? [{ line, words: pipeline.commands[0].words.slice(1) }] : [];
  });
  expect(accepted.length).toBeGreaterThan(2_000);
  // With no external programs and an empty folder, a line that was wrongly accepted can do nothing.
  const prelude = 'PATH=; set -f; show() { for word; do printf "%s\\0" "$word"; done; printf "\\1"; }';
  const input = [prelude, ...accepted.map(({ line }) => `show ${line}`)].join('\n');
  const { stdout, stderr } = spawnSync('bash', [], {
    input,
    cwd: scratchFolder(),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  expect(stderr).toBe('');
  const shown = stdout.split('\x01').map((words) => words.split('\0').slice(0, -1));
  for (const [position, { line, words }] of accepted.entries())
    expect(words, JSON.stringify(line)).toEqual(shown[position]);
});

test('no line throws, and none with an unknown command in it is acted on', () => {
  const noise = lines([
    '|',
    '||',
    '&&',
    '&',
    ';',
    '>',
    '<',
    '2>&1',
    'cat ',
    'rg ',
    'cd ',
    'head ',
    '-e',
    '--',
    '${',
    '\0',
  ]);
  const known = fc.constantFrom('cat a.ts', 'rg total', 'grep -rn total src', 'sed -n 1,5p a.ts', 'cd app && cat a.ts');
  const joint = fc.constantFrom('; ', ' && ', ' || ', ' | ', '\n', ' & ', '\r\n');
  fc.assert(
    fc.property(known, noise, joint, (command, rest, between) => {
      expect(shellActions(command + rest, ROOT)).toBeInstanceOf(Array);
      expect(shellActions(`${command}${between}erase ${rest}`, ROOT)).toEqual([]);
      expect(shellActions(`erase a${between}${command}${rest}`, ROOT)).toEqual([]);
    }),
    fuzzing(8, 3_000),
  );
});
