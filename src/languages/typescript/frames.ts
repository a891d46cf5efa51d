// Stack traces as V8, Firefox, Safari and Vitest print them.
import { type Frame, matchAbove, numberIn, type Trace } from '../../model/frames.ts';

const START = /(?<!\S)(?:at|❯) +(?=\S)/;
const CALLED = /^(?<name>[^()]*) \((?<place>.+)\)(?: \{|,)?$/;
const VITEST = /^(?<name>\S+) (?<place>\S+)$/;
const GECKO = /(?<!\S)(?<name>[^\s@]*)@(?<place>\S+:\d+:\d+)$/;
const PLACE = /^(?<path>.+?):(?<line>\d+)(?::(?<column>\d+))?(?: \{)?$/;
const HEADING = /(?<![\w.])(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?(?::|$)/;
/** Node's note on frames left out, and the source that Vitest quotes between two frames. */
const WITHIN_TRACE = /lines matching cause stack trace|^\s*\d*\|/;
const RUNTIME = /^(?:node:|internal\/|ext:|bun:|native$|<anonymous>|\[eval\])/;
const INSTALLED = /.*node_modules[/\\](.+)/;
/** What V8 puts where a function has no name or no class. */
const UNNAMED = /^(?:<.*|Object|Module|Function|exports|module|eval|)$/;

function namesOf(name: string): string[] {
  const parts = name
    .replace(/ \[as .*|^(?:async[ *])?(?:new |get |set )?|[/<]+$/g, '')
    .split(/[./]/)
    .map((part) => part.replace(/^_(?=[A-Z])/, ''));
  const named = parts.filter((part) => !UNNAMED.test(part));
  if (/^(?:async )?new /.test(name)) return [...named, 'constructor'];
  return UNNAMED.test(parts.at(-1) ?? '') ? [] : named;
}

/** Null for a frame that has no place, such as `at Array.map (<anonymous>)`. */
function frameOf(line: string, logLine: number): Frame | null | undefined {
  const start = START.exec(line);
  const rest = start ? line.slice(start.index + start[0].length) : '';
  const called = start
    ? (CALLED.exec(rest) ?? (start[0].startsWith('❯') ? VITEST.exec(rest) : null))
    : GECKO.exec(line);
  const { name = '', place = rest.replace(/^async /, '') } = called?.groups ?? {};
  const { path, line: number, column } = PLACE.exec(place.replace(/^eval at .*?\(([^()]+)\).*/, '$1'))?.groups ?? {};
  if (path === undefined) return called ? null : undefined;
  if (!/\.[A-Za-z]|^node:/.test(path)) return undefined;
  return {
    logLine,
    path,
    line: Number(number),
    column: numberIn(column),
    names: namesOf(name),
    isRuntime: RUNTIME.test(path),
    packagePath: INSTALLED.exec(path)?.[1],
    mayBeBuilt: /\.[cm]?js(?:\?|$)/.test(path),
  };
}

export function readJavaScriptTraces(lines: readonly string[]): Trace[] {
  const traces: Trace[] = [];
  let lastFrame = -2;
  for (const [index, line] of lines.entries()) {
    const frame = frameOf(line, index);
    if (frame === undefined) {
      if (index === lastFrame + 1 && WITHIN_TRACE.test(line)) lastFrame = index;
      continue;
    }
    if (index > lastFrame + 1) {
      const reach = Math.min(40, index - lastFrame - 1);
      const previous = traces.at(-1);
      if (previous && matchAbove(lines, index, /\[(?:cause|errors)\]: |Caused by: /, reach))
        previous.role = 'consequence';
      const error = matchAbove(lines, index, HEADING, reach) ?? matchAbove(lines, index, /\S/, reach) ?? '';
      traces.push({ error, frames: [], role: 'failure' });
    }
    if (frame) traces.at(-1)?.frames.push(frame);
    lastFrame = index;
  }
  return traces.filter(({ frames }) => frames.length > 0);
}
