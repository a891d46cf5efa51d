// Stack traces of the JVM, with their causes and suppressed exceptions.
import { type Frame, matchAbove, numberIn, type Trace } from '../../model/frames.ts';

/** A class loader and a module may stand before the class, and a module before the file. */
const FRAME =
  /(?<!\S)at (?:[^\s/(]*\/){0,2}(?<owner>[\p{L}_$][\p{L}\p{M}\p{N}_$.]*)(?:\/(?:0x)?[\da-f]+)?\.(?<method>[^\s.(/]+)\((?:[^()/]*\/){0,2}(?<file>[^():]*)(?::(?<line>\d+))?\)/u;
const FILE = /\.(?:java|kt|scala|groovy|clj)$|^(?:Native Method|Unknown Source|SourceFile|<generated>)$/;
const PLATFORM = /^(?:java|javax|jdk|sun|com\.sun|kotlin|scala)\./;
const HEADING = /(?<![\w.$])(?:[a-z_][\w$]*\.)+[A-Z][\w$]*(?::|$)/;

function frameOf(
  logLine: number,
  { owner = '', method = '', file = '', line }: Record<string, string | undefined>,
): Frame {
  const folders = owner.split('.');
  const classes = (folders.pop() ?? '').replace(/\$\$.*/, '').split('$');
  const path = [...folders, file.includes('.') ? file : `${classes[0]}.java`].join('/');
  const written = /^lambda\$(.+?)\$/.exec(method)?.[1] ?? method.replace(/(?<=.)\$.*/, '');
  const named = classes.filter((name) => /^\D/.test(name));
  // A constructor goes by its class's name, and a static initialiser by none.
  const member = /^(?:<init>|new)$/.test(written)
    ? named.slice(-1)
    : /^(?:<clinit>|static|null)$/.test(written)
      ? []
      : [written];
  return {
    logLine,
    path,
    line: numberIn(line),
    names: [...named, ...member],
    packagePath: path,
    isRuntime: PLATFORM.test(owner),
  };
}

export function readJavaTraces(lines: readonly string[]): Trace[] {
  const traces: Trace[] = [];
  let lastFrame = -2;
  for (const [index, line] of lines.entries()) {
    const found = FRAME.exec(line)?.groups;
    if (!found || !FILE.test(found.file ?? '')) {
      if (index === lastFrame + 1 && /- (?:locked|waiting|parking) /.test(line)) lastFrame = index;
      continue;
    }
    if (index > lastFrame + 1) {
      const reach = Math.min(30, index - lastFrame - 1);
      const previous = traces.at(-1);
      if (previous && matchAbove(lines, index, /Caused by: /, reach)) previous.role = 'consequence';
      traces.push({
        error: matchAbove(lines, index, HEADING, reach) ?? lines[index - 1]?.trim() ?? '',
        frames: [],
        role: matchAbove(lines, index, /Suppressed: /, reach) ? 'aside' : 'failure',
      });
    }
    traces.at(-1)?.frames.push(frameOf(index, found));
    lastFrame = index;
  }
  return traces;
}
