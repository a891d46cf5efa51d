// Renames what the graph does not hold: a local, a parameter, an import's alias, or a name in a language
// that Sextant does not parse. Only a language server can tell which words those are.

import type { Graph } from '../../graph/graph.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { refusal } from '../../model/edit-plan.ts';
import type { Notice } from '../../model/notice.ts';
import { extensionOf } from '../../model/paths.ts';
import { isParsed } from '../../store/catalog.ts';
import { linesOf } from '../engine/file-text.ts';
import type { Workbench } from '../engine/verify.ts';
import { covers, heed, wordEdits } from './compiler-edits.ts';
import { keywordDoubts } from './data-keys.ts';
import { checkCapture, withUnseenUses } from './local-scope.ts';
import { filesMentioning, type Mention } from './mentions.ts';
import { checkNewName, type PlannedRename } from './outcome.ts';

/** Words in the comments of an unknown language each cost a question. */
const MAX_QUESTIONS = 40;

export function addressOf(graph: Graph, { file, start }: Mention): string {
  const { line, column } = linesOf(graph, file).positionAt(start);
  return `${file.path}:${line}:${column}`;
}

export function ambiguous(subject: string, candidates: readonly string[]): Error {
  return refusal(
    'ambiguous',
    `${subject}: ${candidates.slice(0, 8).join(', ')}. Name one by its \`path:line:column\`.`,
    {
      candidates: candidates.slice(0, 50),
    },
  );
}

/** `candidates` are places where the name occurs. They must all be the same thing. */
export async function planLocalRename(
  bench: Workbench,
  oldName: string,
  candidates: readonly Mention[],
  newName: string,
): Promise<PlannedRename> {
  const { graph, inquiry } = bench;
  const found: { mention: Mention; planned: PlannedRename }[] = [];
  const problems: Notice[] = [];
  const isTaken = ({ file, start }: Mention): boolean =>
    found.some(({ planned }) => planned.replacements.some((edit) => edit.path === file.path && covers(edit, start)));
  let questions = 0;
  for (const mention of candidates) {
    if (isTaken(mention) || found.length > 7 || questions++ >= MAX_QUESTIONS) continue;
    const { file, start } = mention;
    const rules = await renameRulesFor(file.language);
    const rename = { oldName, newName, path: file.path };
    checkNewName(rules, rename, []);
    const reply = await inquiry.renameAt(
      { path: file.path, ...linesOf(graph, file).positionAt(start) },
      oldName,
      newName,
    );
    if (reply.problem) {
      problems.push(reply.problem);
      if (reply.problem.code === 'compiler_declined' || reply.problem.code === 'no_language_server') continue;
      throw withoutServer(oldName, reply.problem);
    }
    const replacements = await wordEdits(graph, rules, reply.value, rename);
    const planned = {
      ...reply.value,
      replacements,
      rename,
      compiler: reply.compiler,
      family: [],
      unproven: [],
      doubts: [],
    };
    if (replacements.length > 0) found.push({ mention, planned });
  }
  const [only, other] = found;
  if (other)
    throw ambiguous(
      `Several things are called ${oldName}`,
      found.map(({ mention }) => addressOf(graph, mention)),
    );
  if (!only) {
    problems.forEach(heed);
    throw withoutServer(oldName, problems[0]);
  }
  const { mention, planned } = only;
  if (!isParsed(mention.file)) return { ...planned, doubts: await unreached(graph, planned) };
  await checkCapture(graph, planned, mention.file);
  const declared = planned.replacements.filter(({ path }) => path === mention.file.path).map(({ start }) => start);
  const rules = await renameRulesFor(mention.file.language);
  const doubts = new Set(declared.flatMap((start) => keywordDoubts(graph, rules, mention.file, start, oldName)));
  return withUnseenUses(bench, { ...planned, doubts: [...doubts] }, mention.file);
}

function withoutServer(name: string, problem: Notice | undefined): Error {
  const cause = problem?.message ?? 'The server gave no edit.';
  const reason = problem === undefined || problem.code === 'compiler_declined' ? 'declined' : 'no_language_server';
  return refusal(reason, `${name} is not a symbol in the graph, so only a language server can rename it. ${cause}`);
}

/** In a language that Sextant cannot read, nothing shows that the server saw every file. */
async function unreached(graph: Graph, { rename, replacements }: PlannedRename): Promise<string[]> {
  const missed = (await filesMentioning(graph, rename.oldName)).filter(
    ({ path }) => extensionOf(path) === extensionOf(rename.path) && !replacements.some((edit) => edit.path === path),
  );
  return missed.map(({ path }) => `Check ${path}: it mentions ${rename.oldName}, and the server left it unchanged.`);
}
