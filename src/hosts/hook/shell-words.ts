// A command line as pipelines of words, if it is so plain that any POSIX shell would read it the same way.
import parse from 'shell-quote/parse.js';

export interface Command {
  words: string[];
  /** The file that `>` sends its output to. */
  writes?: string;
  hasHereDocument?: boolean;
  /** The shell would expand one of its words. */
  hasGlob?: boolean;
}

export interface Pipeline {
  commands: Command[];
  /** `&&`, `;`, `||`, or empty at the end. */
  next: string;
}

const MAX_LINE_LENGTH = 2_000;

/** In double quotes, `$` may only be a pattern's anchor. */
const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\[^`\n]|\$(?=["|)\\ ]))*"|\\[().|<> *]/.source;
const QUOTED_OR_DISCARDED_ERRORS = new RegExp(`(${QUOTED})| 2> ?(?:/dev/null|&1)(?![^ |&;])`, 'g');
/** What `shell-quote` would pass over or misread outside quotes: expansions, comments, line breaks, an open quote. */
const UNSAFE = /[^\w \t.,:=+@%^/*?|&;<>\u00a1-\u167f\u3001-\ufefe-]/;

export function pipelinesOf(line: string): Pipeline[] | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const text = line.replace(QUOTED_OR_DISCARDED_ERRORS, '$1');
  const unquoted = text.replace(new RegExp(QUOTED, 'g'), '_');
  if (UNSAFE.test(unquoted) || /(?:^|[ \t|&;])\d+[<>]/.test(unquoted) || text.includes('\0')) return undefined;
  const pipelines: Pipeline[] = [];
  let commands: Command[] = [];
  let command: Command = { words: [] };
  const tokens = parse(text);
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (typeof token === 'string') command.words.push(token);
    else if ('comment' in token) return undefined;
    else if (token.op === 'glob') Object.assign(command, { words: [...command.words, token.pattern], hasGlob: true });
    else if (['>', '<<', '<<-'].includes(token.op)) {
      const target = tokens.shift();
      if (typeof target !== 'string') return undefined;
      Object.assign(command, token.op === '>' ? { writes: target } : { hasHereDocument: true });
    } else if (['|', '&&', '||', ';'].includes(token.op) && command.words.length > 0) {
      commands.push(command);
      command = { words: [] };
      if (token.op === '|') continue;
      pipelines.push({ commands, next: token.op });
      commands = [];
    } else return undefined;
  }
  return command.words.length > 0 ? [...pipelines, { commands: [...commands, command], next: '' }] : undefined;
}
