// Takes a sentence or a pasted report apart into the things that can be looked for in code.
import { getOrAdd } from '../../model/collections.ts';
import { wordsOf } from '../../model/words.ts';

/** A name, or a dotted chain of names, as the text spells it. */
export interface Mention {
  parts: string[];
  inTitle: boolean;
  /** In the writer's own sentences, not only in pasted code or output. */
  inProse: boolean;
  /** Its spelling or its setting marks it as code and not as an English word. */
  isCode: boolean;
  count: number;
}

export interface Place {
  path: string;
  line: number | undefined;
  /** The identifiers on the same line of the text, one of which may be the function's name. */
  names: string[];
  /** A link to the code, which the writer chose, where a stack frame was only printed. */
  isLink: boolean;
}

export interface TaskText {
  /** A question or a request of a line or two, and not a whole report. */
  isSentence: boolean;
  titleWords: string[];
  proseWords: string[];
  allWords: string[];
  mentions: Mention[];
  /** In the order of the text. */
  places: Place[];
  /** Error messages and quoted sentences, as words. */
  messages: string[][];
  /** Lines and spans of code, as words. */
  quotations: string[][];
  /** Words that stand side by side in the writer's own sentences. */
  pairs: [string, string][];
  /** The numbers of the issues and pull requests that it refers to. */
  tickets: string[];
}

const HEAD_LENGTH = 16_000;
const TAIL_LENGTH = 8_000;
const MAX_LINE_LENGTH = 2_000;
const MAX_TITLE_WORDS = 40;
const MAX_SENTENCE_WORDS = 30;

const CHAIN = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{M}\p{N}_$]*)*/gu;
const PLACE = /(?<![\w@.+/\\-])([\w@.+/\\-]{1,300}\.[A-Za-z]\w{0,7})\b(?:"?,? line |:|#L|\()?(\d{1,6})?/g;
const MESSAGE =
  /(?:error|exception|warning|panic(?:ked)?|fatal|failed)\b[^:\n]{0,40}:\s*(.+)|["“]([^"”]{12,200})["”]|(?<!\w)'([^']{12,200})'(?!\w)/gi;
const LOOKS_PASTED =
  /^(\s{2,}|\t|>>>|\.\.\.|\$ |In \[|Out\[|Traceback|(from|import|def|class|at) \S+($|[ (:]))|[;{}]\s*$|^\s*[\w.]+ ?= ?\S/;

/** These put no space between their own words and a name from the code. */
const UNSPACED_SCRIPT = /(?<=\w)(?=[\u3040-\u30ff\u4e00-\ud7af])|(?<=[\u3040-\u30ff\u4e00-\ud7af])(?=\w)/g;
const TICKET = /(?:#|\/(?:issues|pull|ticket)\/)(\d{2,6})\b/g;
/** What a report's form asks for: headings, tick boxes and lists of versions. */
const FORM_LINE =
  /^\s*(#{2,6} [\w\s/,'()?:.-]{0,60}$|\*\*[\w\s/,'()?:.-]{0,90}\*\*:?\s*$|[-*] \[[ xX]\] |[-*]?\s*[\w.() -]{1,30}?\s*(:|==?|\s)\s*(v?\d+\.\d+\S*|None)(\s+\S+){0,2}\s*$|Traceback \(most)/;

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again also am an and any are as at be because been before being but by can cannot could did do does doing don
   doesn either for from had has have having he here how however i if in into is isn it its just like ll may me might more most much
   my no nor not of on once only or other our out please s seems should so some such t than thanks that the their them then there
   these they think this those through to too under until up us ve very was we were what when where whether which while who why will
   with won would you your bug issue description describe reproduce expected actual behavior behaviour`.split(/\s+/),
);

export function readTask(task: string): TaskText {
  const cut =
    task.length > HEAD_LENGTH + TAIL_LENGTH ? `${task.slice(0, HEAD_LENGTH)}\n${task.slice(-TAIL_LENGTH)}` : task;
  const lines = cut
    .replace(/<!--[\s\S]*?(-->|$)/g, '')
    .replace(/^\uFEFF/, '')
    .replace(UNSPACED_SCRIPT, ' ')
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== '');
  const result: TaskText = {
    isSentence: false,
    titleWords: [],
    proseWords: [],
    allWords: [],
    mentions: [],
    places: [],
    messages: [],
    quotations: [],
    pairs: [],
    tickets: [...new Set(Array.from(cut.matchAll(TICKET), ([, number = '']) => number))],
  };
  const mentions = new Map<string, Mention>();
  let isFenced = false;
  for (const [position, whole] of lines.entries()) {
    const raw = whole.slice(0, MAX_LINE_LENGTH);
    const fences = whole.match(/```|~~~|\{\{\{|\}\}\}/g)?.length ?? 0;
    const isPasted = position > 0 && (isFenced || fences > 0 || LOOKS_PASTED.test(raw));
    if (fences % 2 === 1) isFenced = !isFenced;
    if (position > 0 && raw.length < 120 && FORM_LINE.test(raw) && !isAssignment(raw)) continue;
    readPlaces(raw, result.places);
    // A link's words are about its host, and a long path's about the reporter's machine.
    const line = raw
      .replace(/https?:\/\/[^\s#)]*/g, ' ')
      .replace(/(?<![\w.:~/\\-])(?:[\w.:~-]*[/\\]){3,}(?=[\w.-]+[/\\])/g, ' ');
    readWords(line, position === 0, isPasted, result);
    readMentions(line, position === 0, isPasted, mentions);
    readQuotations(line, isPasted, result.quotations);
    for (const match of line.matchAll(MESSAGE)) result.messages.push(wordsOf(match[1] ?? match[2] ?? match[3] ?? ''));
  }
  result.mentions = [...mentions.values()];
  result.isSentence = lines.length === 1 || (lines.length <= 3 && result.allWords.length <= MAX_SENTENCE_WORDS);
  return result;
}

function isAssignment(line: string): boolean {
  return /[^=]=[^=]|return /.test(line);
}

function isTelling(word: string): boolean {
  return !STOP_WORDS.has(word) && !/^\d/.test(word);
}

function readWords(line: string, inTitle: boolean, isPasted: boolean, result: TaskText): void {
  const all = wordsOf(line);
  const words = all.filter(isTelling);
  result.allWords.push(...words);
  if (inTitle) result.titleWords = words.slice(0, MAX_TITLE_WORDS);
  if (isPasted) return;
  result.proseWords.push(...words);
  for (const [position, second] of all.entries()) {
    const first = all[position - 1];
    if (first !== undefined && isTelling(first) && isTelling(second)) result.pairs.push([first, second]);
  }
}

function readPlaces(line: string, places: Place[]): void {
  for (const [, path = '', number] of line.matchAll(PLACE)) {
    places.push({
      path: path.replaceAll('\\', '/'),
      line: number === undefined ? undefined : Number(number),
      names: line.replace(path, ' ').match(/[\p{L}_$][\p{L}\p{N}_]*/gu) ?? [],
      isLink: /\/(blob|tree|blame)\//.test(path),
    });
  }
}

function readQuotations(line: string, isPasted: boolean, quotations: string[][]): void {
  const isCode = isPasted || /\w\(\S.*\):?\s*$/.test(line);
  const spans = isCode ? [line] : Array.from(line.matchAll(/`([^`]{12,})`/g), ([, span = '']) => span);
  for (const span of spans) {
    if (/^\s*(>>>|\.\.\.|\$ |In \[|File |at |from |import |use )/.test(span)) continue;
    // A debugger or a diff puts a marker and a line number first.
    const words = wordsOf(span.replace(/^[\s>+-]*\d*/, ''));
    if (words.length >= 4) quotations.push(words);
  }
}

function readMentions(line: string, inTitle: boolean, isPasted: boolean, mentions: Map<string, Mention>): void {
  for (const { 0: chain, index } of line.matchAll(CHAIN)) {
    const parts = chain.split(/\.|::|#|->/);
    const before = line.slice(0, index);
    const isQuoted = before.split(/`+/).length % 2 === 0;
    const isCapitalised = /^[A-Z]/.test(chain) && /[a-z,] $/.test(before);
    const isCode =
      isQuoted ||
      isCapitalised ||
      parts.length > 1 ||
      /_|[a-z\d][A-Z]|[A-Z]{2}[a-z]/.test(chain) ||
      line[index + chain.length] === '(';
    if (chain.length < 2 || (!isCode && STOP_WORDS.has(chain.toLowerCase()))) continue;
    const mention = getOrAdd(mentions, chain, () => ({
      parts,
      inTitle: false,
      inProse: false,
      isCode: false,
      count: 0,
    }));
    mention.inTitle ||= inTitle;
    mention.inProse ||= !isPasted;
    mention.isCode ||= isCode;
    mention.count++;
  }
}
