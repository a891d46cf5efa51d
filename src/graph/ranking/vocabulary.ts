// How the words of a task differ from the words of code.
import type { TaskText } from './task-text.ts';

/** They say that something is wrong or wanted, and seldom where. Code has them too, so they still count a little. */
export const FAINT_WORDS: readonly string[] =
  `add allow support fix fail failure error crash break broken wrong incorrect incorrectly correct correctly properly work use make
   get give need want try see look seem happen cause problem result example following instead possible currently unexpected
   unexpectedly regression feature improve implement implementation handle code function method version python line file
   new way case able one two now still even well something anything exception raise throw find decide logic`.split(
    /\s+/,
  );

/** Each group is one idea, as prose and code spell it. */
const SPELLINGS: readonly string[][] =
  `argument arg, parameter param, configuration config conf cfg, authentication authenticate auth, authorization auth,
   directory dir folder, database db, message msg, request req, response resp res, context ctx, environment env,
   initialize initialization init, connection conn, attribute attr, variable var, expression expr, statement stmt,
   string str, integer int, boolean bool, dictionary dict, length len, number num, character char, index idx,
   equality equal eq, comparison compare cmp, representation repr, multiplication multiply mul, division divide div,
   subtraction subtract sub, substitution substitute subs, power pow, evaluation evaluate eval, execute exec,
   maximum max, minimum min, temporary temp tmp, source src, destination dest dst, document documentation doc,
   repository repo, package pkg, library lib, application app, command cmd, option opt, reference ref,
   buffer buf, address addr, synchronize sync, asynchronous async, allocate alloc, calculate compute calc,
   delete remove, dimension dim, coordinate coord, column col, image img, extension ext, dependency dep,
   specification spec, statistics stats, information info, position pos, previous prev, format fmt,
   transaction txn tx, certificate cert, administrator admin, regex regexp, utility util, definition def,
   declaration decl, identifier ident, millisecond ms millis, colour color, postgresql postgres, polynomial poly,
   pickle getstate setstate, constructor init`
    .split(',')
    .map((group) => group.trim().split(' '));

/** Questions are often passive, and no stemmer gets from these forms to the verb that code uses. */
const IRREGULAR_VERBS = new Map(
  `sent send, written write, built build, rebuilt rebuild, thrown throw, caught catch, bound bind, chosen choose, drawn draw,
   held hold, kept keep, hidden hide, shown show, frozen freeze, paid pay, overridden override, overwritten overwrite,
   rewritten rewrite, taken take, begun begin, grown grow, woken wake, spent spend, undone undo`
    .split(',')
    .map((pair) => pair.trim().split(' ') as [string, string]),
);

const MAX_JOINED = 24;

/** Other words that code may have for the title's, each with the word that it stands for. */
export function otherSpellings({ titleWords, pairs }: TaskText): Map<string, string> {
  const others = new Map<string, string>();
  for (const word of titleWords) {
    const forms = [word, word.replace(/s$/, ''), word.replace(/d$/, ''), word.replace(/ies$/, 'y')];
    for (const group of SPELLINGS.filter((each) => forms.some((form) => each.includes(form))))
      for (const other of group) others.set(other, word);
    for (const other of unstemmedKin(word)) others.set(other, word);
  }
  // `time zone` and `QuerySet` are also written as one word.
  const titled = pairs.filter((pair) => pair.every((word) => titleWords.includes(word)));
  for (const [first, second] of titled.slice(0, MAX_JOINED)) others.set(first + second, second);
  return others;
}

/** The stemmer keeps `parser` apart from `parsed`, and `gracefully` from `graceful`. */
function unstemmedKin(word: string): string[] {
  const irregular = IRREGULAR_VERBS.get(word);
  if (irregular !== undefined) return [irregular];
  const root = /^(.{4,}?)(?:ly|[eo]rs?)$/.exec(word)?.[1];
  if (root !== undefined) return [root];
  const verb = /^(.{4,}?)(?:ed|ing|ion)$/.exec(word)?.[1];
  return verb === undefined ? [] : [`${verb}er`, `${verb}or`];
}
