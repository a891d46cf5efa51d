// What compilers, linters and formatters print.
import { clip } from '../../model/text.ts';
import { MAX_PROBLEMS, type Problem } from './reading.ts';

interface Found {
  path?: string;
  line?: string;
  severity?: string;
  code?: string;
  message?: string;
}

/** `near(n)` is the nth line with any text after this one, or before it. */
type Format = [pattern: RegExp, complete?: (found: Found, near: (offset: number) => string) => Found];

const UNFORMATTED = (): Found => ({ code: 'format', message: 'Not formatted.' });

const FORMATS: Format[] = [
  // tsc and MSBuild
  [/^\s*(?<path>\S.{0,300}?)\((?<line>\d+)(,\d+)*\): (?<severity>error|warning) (?<code>\w+): (?<message>.*)/],
  // Maven's compiler
  [
    /^\[(?<severity>ERROR|WARN(ING)?)\] (?<path>\S.{0,300}?\.\w+):\[(?<line>\d+)(,\d+)?\] (?<message>.*)/,
    ({ message }, near) => ({
      message: [message, /\b(symbol: .*)/.exec(near(1))?.[1]?.replace(/ +/g, ' ')].filter(Boolean).join('; '),
    }),
  ],
  // rustc, Clippy, Ruff and deno lint, under a heading
  [/^ *--> (?<path>.+?):(?<line>\d+):\d+$/, (_, near) => headed(near(-1))],
  // oxlint
  [
    /^ +(╭─|,-)\[(?<path>.+?):(?<line>\d+):\d+\]$/,
    (_, near) => ({
      severity: /^ *[⚠!]/.test(near(-1)) ? 'warning' : 'error',
      ...groupsOf(/^ *\S (?:(?<code>\S+): )?(?<message>.*)/, near(-1)),
    }),
  ],
  // Biome
  [/^(?<path>\S.{0,300}?\.\w+) format ━/, UNFORMATTED],
  [
    /^(?<path>\S.{0,300}?\.\w+)(:(?<line>\d+):\d+)? (?<code>[\w/]+) [ A-Z]*━/,
    (_, near) => ({ severity: /^ *[×✖]/.test(near(1)) ? 'error' : 'warning', message: near(1).trim().slice(2) }),
  ],
  // deno check
  [
    /^(?<code>TS\d+) \[(?<severity>ERROR)\]: (?<message>.*)/,
    (_, near) =>
      groupsOf(
        /^ +at (?<path>.+?):(?<line>\d+):\d+$/,
        [1, 2, 3, 4, 5].map(near).find((line) => /^ +at /.test(line)) ?? '',
      ),
  ],
  // svelte-check
  [
    /^(?<path>\S.{0,300}?\.\w+):(?<line>\d+):\d+$/,
    (_, near) => groupsOf(/^(?<severity>Error|Warn): (?<message>.*)/, near(1)),
  ],
  // RuboCop and Credo
  [
    /^(?<path>\S.{0,300}?\.\w+):(?<line>\d+)(:\d+)?: [CDEFIRW]: (\[Correctable\] )?((?<code>\w+(\/\w+)+): )?(?<message>.*)/,
  ],
  // HLint, whose positions are spans
  [
    /^(?<path>\S.{0,300}?\.l?hs):\(?(?<line>\d+)[\d:,()-]*: (Suggestion|Warning|Error): (?<message>.*)/,
    () => ({ code: 'hint' }),
  ],
  // Sorbet. What it indents beneath an error only explains it.
  [/^(?<path>\S.{0,300}?\.rbi?):(?<line>\d+): (?<message>.*) https:\/\/srb\.help\/(?<code>\d+)$/],
  [/^ +\S+\.rbi?:\d+: (?<message>Replace with|Insert|Delete|Did you mean)/, () => ({ severity: 'note' })],
  // PHP CS Fixer
  [/^ +\d+\) (?<path>\S.{0,300}?\.php)( \(.*\))?$/, UNFORMATTED],
  // CMake
  [/^CMake (?<severity>Error|Warning) at (?<path>.+?):(?<line>\d+)/, (_, near) => ({ message: near(1).trim() })],
  // dart analyze
  [/^ *(?<severity>error|warning|info) - (?<path>.+?):(?<line>\d+):\d+ - (?<message>.*) - (?<code>\w+)$/],
  // rustfmt, then Prettier, Black, Ruff and dart format
  [/^Diff in (?<path>.+?)(:| at line )(?<line>\d+):/, UNFORMATTED],
  [/^(\[warn\]|would reformat|Would reformat:|Changed) (?<path>\S.*\.\w+)$/, UNFORMATTED],
  // C's assert, in glibc's words and then in those of macOS
  [
    /^[^\s:]+: (?<path>.{1,300}?\.\w+):(?<line>\d+): .{0,300}?(?<message>Assertion .* failed\.)/,
    () => ({ code: 'assert' }),
  ],
  [/^(?<message>Assertion failed: .*), file (?<path>.+), line (?<line>\d+)\.$/, () => ({ code: 'assert' })],
  // gcc, clang, javac, Go, mypy, Pyright, flake8 and the many that imitate them
  [
    /^\s*(vet: |[ew]: |(\[ant:checkstyle\] )?\[(ERROR|WARN)\] )?(?<path>\S.{0,300}?\.\w+):(?<line>\d+)(:\d+)?(: ?| - | )((?<severity>(fatal )?error|warning|note|information)(: | - | (?=TS\d)))?(?<message>\S.*)/,
    ({ message = '' }) =>
      groupsOf(
        /^(?<code>TS\d+|[A-Z]{1,5}\d{3,4}):? (\[\*\] )?(?<message>.*)/,
        message,
        /^(?<message>.*\S) +[[(](?<code>-W[\w=+-]+|[a-z]+(-[a-z]+)*|report\w+)[\])]$/,
      ),
  ],
];

/** ESLint names a file once, above its findings. */
const ESLINT = /^ +(?<line>\d+):\d+ +(?<severity>error|warning) +(?<message>\S.*?)( {2,}(?<code>\S+))?$/;

export function readDiagnostics(output: string[]): Problem[] {
  const lines = output.filter((line) => line.trim() !== '');
  const problems: Problem[] = [];
  let [heading, warnings] = ['', 0];
  for (const [index, text] of lines.entries()) {
    const near = (offset: number): string => lines[index + offset] ?? '';
    const found = ESLINT.test(text) ? { ...groupsOf(ESLINT, text), path: heading } : foundIn(text, near);
    if (/^\S/.test(text)) heading = text;
    if (!found?.path || !found.message || /^(note|help|information)$/.test(found.severity ?? '')) continue;
    const isWarning = /^(warn|info)/i.test(found.severity ?? '');
    // Warnings must not crowd out an error that comes after them.
    if (isWarning && ++warnings > MAX_PROBLEMS) continue;
    problems.push({
      name: found.code ?? (isWarning ? 'warning' : 'error'),
      message: clip(found.message, 500),
      places: [{ path: found.path, line: found.line ? Number(found.line) : undefined }],
      isWarning,
      isDoubtful: found.severity === undefined,
    });
    if (problems.length === 10 * MAX_PROBLEMS) break;
  }
  return problems;
}

function foundIn(text: string, near: (offset: number) => string): Found | undefined {
  for (const [pattern, complete] of FORMATS) {
    const found: Found | undefined = pattern.exec(text)?.groups;
    if (found) return { ...found, ...complete?.(found, near) };
  }
  return undefined;
}

function headed(heading: string): Found {
  const byRule = /^(?<code>[A-Z]+\d+|[a-z-]+(?=:)):? (\[\*\] )?(?<message>.*)/;
  return groupsOf(/^(?<severity>error|warning|note|help)(\[(?<code>[^\]]+)\])?: (?<message>.*)/, heading, byRule);
}

function groupsOf(pattern: RegExp, text: string, otherwise?: RegExp): Found {
  return { ...(pattern.exec(text) ?? otherwise?.exec(text))?.groups };
}
