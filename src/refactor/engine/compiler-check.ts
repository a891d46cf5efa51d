// Compares the compiler's errors before and after a draft.

import type { Diagnosed, Inquiry } from '../../compiler/inquiry.ts';
import { symbolAtLine } from '../../graph/symbols.ts';
import type { Diagnostic } from '../../model/compiling.ts';
import { isCallableKind } from '../../model/facts.ts';
import { count } from '../../model/text.ts';
import type { DraftedProject } from './drafted-project.ts';
import { linesOf } from './file-text.ts';
import type { Finding } from './link-check.ts';

export interface CompilerVerdict {
  /** Places are in the edited text. */
  errors: Finding[];
  /** Whether every edited file was checked on both sides. */
  isWhole: boolean;
  detail: string;
}

/** Files that are not edited but depend on those that are. */
const MAX_DEPENDANTS = 300;

/** The errors before an edit, ready to be compared with those after it. */
export interface Baseline {
  /** Whether the compilers can judge the draft before it is written. */
  canJudgeDraft: boolean;
  /** With `isWritten`, the inquiry is about the project after the edit. */
  compare(inquiry: Inquiry, isWritten: boolean): Promise<CompilerVerdict>;
}

/** `paths` are from before the edit. `reword` turns an old error's message into what it would now say. */
export async function takeBaseline(
  inquiry: Inquiry,
  after: DraftedProject,
  paths: readonly string[],
  reword: (message: string) => string,
): Promise<Baseline> {
  const { draft, graph } = after;
  const isCode = (path: string): boolean =>
    (graph.index.file(path)?.corpus ?? (after.parsed.get(path)?.rules && 'code')) === 'code' ||
    (graph.index.file(path)?.corpus === undefined && inquiry.handles(path));
  const edited = new Set(draft.files.flatMap(({ from }) => from ?? []));
  const dependants = [...new Set(paths)].filter((path) => !edited.has(path) && isCode(path));
  const oldPaths = [...[...edited].filter(isCode), ...dependants.slice(0, MAX_DEPENDANTS)];
  const created = draft.files.flatMap(({ from, to }) =>
    from === undefined && to !== undefined && isCode(to) ? to : [],
  );
  const newPaths = [...oldPaths.flatMap((path) => draft.pathOf(path) ?? []), ...created];
  const left =
    dependants.length > MAX_DEPENDANTS
      ? [`${dependants.length - MAX_DEPENDANTS} more dependants were not checked`]
      : [];
  const removes = draft.files.some(({ from, to }) => from !== undefined && from !== to);
  const canJudgeDraft =
    draft.files.every(({ from, to }) => from === to) ||
    newPaths.every((path) => inquiry.seesUnwrittenFiles(path, removes));
  const ahead = canJudgeDraft ? undefined : await inquiry.diagnose(oldPaths, { isThorough: true });
  // While the old text is still there, it need be checked only where the new text has errors to account for.
  const oldErrorsFor = ({ diagnostics }: Diagnosed): Promise<Diagnosed> => {
    const faulted = new Set<string | undefined>(diagnostics.filter(isError).map(({ path }) => path));
    const wanted = oldPaths.filter((path) => edited.has(path) || faulted.has(draft.pathOf(path)));
    return inquiry.diagnose(faulted.size > 0 ? wanted : [], { isThorough: true });
  };
  /** The files whose errors, without the old ones to compare with, say nothing about the edit. */
  const comparableWith = ({ checked, unchecked }: Diagnosed): string[] => {
    const blind = new Set(unchecked.flatMap((each) => each.paths.map((path) => draft.pathOf(path))));
    return checked.length === 0 && blind.size > 0 ? [] : newPaths.filter((path) => !blind.has(path));
  };
  return {
    canJudgeDraft: canJudgeDraft || (ahead !== undefined && comparableWith(ahead).length === 0),
    compare: async (asked, isWritten) => {
      if (newPaths.length === 0) return { errors: [], isWhole: false, detail: 'no code is affected' };
      const options = { isThorough: true, draft: isWritten ? undefined : draft.texts() };
      const now = await asked.diagnose(ahead ? comparableWith(ahead) : newPaths, options);
      const before = ahead ?? (await oldErrorsFor(now));
      const comparable = new Set(comparableWith(before));
      const problems = [...new Set([...before.unchecked, ...now.unchecked].map(({ problem }) => problem.message))];
      const checked = now.checked.map(({ compiler, paths }) => `${compiler} on ${count(paths.length, 'file')}`);
      const found = now.diagnostics.filter(({ path }) => comparable.has(path));
      const { errors, uncovered } = newErrors(after, before.diagnostics, found, reword);
      const latent = uncovered > 0 ? [`an error that is gone had hidden ${count(uncovered, 'older one')}`] : [];
      return {
        errors,
        isWhole: problems.length === 0,
        detail: [...checked, ...problems, ...left, ...latent, ...new Set(now.limits)].join('; '),
      };
    },
  };
}

function newErrors(
  after: DraftedProject,
  before: Diagnostic[],
  now: Diagnostic[],
  reword: (message: string) => string,
): { errors: Finding[]; uncovered: number } {
  const { draft, graph } = after;
  const old = before.filter(isError).map((error) => {
    const file = graph.index.file(error.path);
    const landing = file && draft.landingOf(error.path, linesOf(graph, file).offsetAt(error));
    return { error, landing, isClaimed: false };
  });
  const claim = (error: Diagnostic, matches: (known: (typeof old)[number]) => boolean): boolean => {
    const known = old.find((each) => !each.isClaimed && each.error.code === error.code && matches(each));
    if (known) known.isClaimed = true;
    return known !== undefined;
  };
  const isInPlace = (error: Diagnostic): boolean => {
    const offset = after.lines(error.path).offsetAt(error);
    return claim(
      error,
      ({ landing }) =>
        landing?.path === error.path && landing.how !== 'discarded' && landing.start <= offset && offset <= landing.end,
    );
  };
  // A new import of a package that is not installed repeats the error that the old import had.
  const isRepeat = (error: Diagnostic): boolean =>
    IMPORT_LINE.test(after.lines(error.path).line(error.line)) &&
    old.some((known) => known.error.message === error.message);
  const fresh = now
    .filter(isError)
    .filter((error) => !isInPlace(error))
    .filter((error) => !claim(error, (known) => reword(known.error.message) === error.message) && !isRepeat(error));
  const gone = old.filter(({ isClaimed }) => !isClaimed);
  const errors = fresh
    .filter((error) => !gone.some((known) => mayHaveHidden(after, known.error, error)))
    .map(({ path, line, message }) => ({ file_path: path, line, message }));
  return { errors, uncovered: fresh.length - errors.length };
}

/**
 * A name that the compiler could not resolve has no type, so nothing that is done with it is faulted. When the edit
 * resolves it, the later lines of that function are checked for the first time.
 */
function mayHaveHidden(after: DraftedProject, gone: Diagnostic, error: Diagnostic): boolean {
  const { draft, graph } = after;
  const file = graph.index.file(gone.path);
  const holder = file && symbolAtLine(graph.index, file, gone.line);
  if (!file || !holder || !isCallableKind(holder.kind)) return false;
  const lines = linesOf(graph, file);
  const shown = after.lines(error.path);
  for (let line = gone.line + 1; line <= holder.endLine; line++) {
    const landing = draft.landingOf(file.path, lines.startOf(line));
    if (landing?.path === error.path && shown.lineAt(landing.start) === error.line)
      return lines.line(line) === shown.line(error.line);
  }
  return false;
}

const IMPORT_LINE = /\b(import|from|require|use|include)\b|^\s*(\w+ )?"[^"]+"\s*$/;

function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}
