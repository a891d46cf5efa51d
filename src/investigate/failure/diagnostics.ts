// Places outside any stack trace: what compilers, linters and assertions print.
import { matchAbove, type Trace } from '../../model/frames.ts';

/** `a.c:3:1`, `a.ts(3,1)`, `A.java:[3,1]`, `a.cs:line 3`, `a.php on line 3`. But `time.sleep(5)` is a call. */
const PLACE =
  /(?<![^\s("'`[=])(?<path>(?:[A-Za-z]:|file:)?[^\s:()"'`[\]=]+\.[A-Za-z][\w+]{0,7})(?::\[|:line |:|\((?=\d+(?:[,:-]\d+)+\)|\d+(?:, \d+)*\) ?[:A-Z])| on line )(?<line>\d{1,7})(?:[:,]\d+|, \d+(?=\)))*[\])]?(?<rest>.*)/;
/** ESLint names a file once, above its problems. */
const FILE_HEADING = /^\S+\.[A-Za-z]\w{0,7}$/;
const UNDER_HEADING = /^ +(?<line>\d+):\d+ +(?<rest>(?:error|warning) .*)/;
const MINOR = /^(?:\w*warning|note|help|info|hint)\b/i;
const MAJOR = /error|fail|fatal|panic|assert|exception/i;

export function readDiagnostics(lines: readonly string[]): Trace[] {
  const traces: Trace[] = [];
  let heading: string | undefined;
  for (const [logLine, text] of lines.entries()) {
    if (FILE_HEADING.test(text)) heading = text;
    const { path = heading, line, rest = '' } = (PLACE.exec(text) ?? UNDER_HEADING.exec(text))?.groups ?? {};
    if (path === undefined || line === undefined) continue;
    const isPointer = /^\s*(?:-->|╭─|,-)/.test(text);
    const own = rest.replace(/^[\s:-]+/, '');
    const error = isPointer || own === '' ? (matchAbove(lines, logLine, /\S/, 2) ?? '') : own;
    // A logger also prints a path and a line, in the middle of a line that reports nothing wrong.
    const isReport = isPointer || text.trimStart().startsWith(path) || MAJOR.test(text);
    traces.push({
      error,
      frames: [{ logLine, path, line: Number(line), names: [] }],
      role: isReport && !MINOR.test(error) ? 'failure' : 'aside',
    });
  }
  return traces;
}
