import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import type { Graph } from '../graph/graph.ts';
import { draftRecord, reviseRecord } from '../investigate/decisions/drafting.ts';
import {
  type DecisionRecord,
  folderForRecords,
  parseRecord,
  readRecords,
  recordsCalled,
} from '../investigate/decisions/records.ts';
import { encodeText } from '../model/encoding.ts';
import { messageOf, SextantError } from '../model/errors.ts';
import { Lines } from '../model/lines.ts';
import { didYouMean, quote } from '../model/text.ts';
import { wordsOf } from '../model/words.ts';
import { choice, text, withDefault } from './kit/parameters.ts';
import { takeLines } from './kit/source.ts';
import { RecordShape, recordLine, toRecordResult } from './kit/surroundings.ts';
import { type Answer, defineTool } from './kit/tool.ts';
import { missingArgument } from './runtime/arguments.ts';

const Result = z.object({
  records: z.array(RecordShape),
  /** The one that was read, written or deleted. */
  record: z.nullable(RecordShape),
  total: z.number(),
  /** Where the text that was replaced or deleted is kept. */
  backup_path: z.optional(z.string()),
});
type Outcome = Answer<z.infer<typeof Result>>;

const MAX_RECORD_LENGTH = 500_000;

export const adr = defineTool({
  name: 'adr',
  description: "List, read and write the repository's architecture decision records.",
  details:
    'Records are Markdown files in a folder called `adr`, `adrs` or `decisions`, or the one that `.adr-dir` names, and numbered ones in its subfolders; the first goes in `docs/adr`. A new record copies the numbering, heading, date and status of the latest. On an existing record, a `value` that starts with `# ` replaces the file, `## ` sections replace those of the same names, and plain text replaces the decision. Text that is replaced or deleted is first copied to `backup_path`, outside the repository.',
  tier: 'lite',
  effect: 'writes',
  onlyReads: ({ action }) => action === 'list' || action === 'get',
  parameters: {
    action: withDefault(
      'list',
      choice('What to do.', ['list', 'get', 'set', 'delete'], {
        synonyms: { read: 'get', add: 'set', create: 'set', remove: 'delete' },
      }),
    ),
    key: text("A record's number, file name, slug or title.", { aliases: ['id', 'title', 'name'] }),
    value: text('For `set`: the decision, as Markdown.', { aliases: ['content', 'body', 'text'] }),
  },
  positionals: ['action', 'key', 'value'],
  result: Result,
  async run({ action, key, value }, call) {
    if (action !== 'list' && !key?.trim()) throw missingArgument(`adr ${action}`, '`key`');
    if (action === 'set' && !value?.trim()) throw missingArgument('adr set', '`value`');
    if ((value?.length ?? 0) > MAX_RECORD_LENGTH)
      throw new SextantError('limit_exceeded', `A record is at most ${MAX_RECORD_LENGTH} characters.`);
    const graph = await call.graph();
    const records = readRecords(graph);
    if (action === 'list' || key === undefined) return list(records);
    const record = theRecord(records, key.trim());
    const backUp = (old: DecisionRecord): string => call.engine.home.keepCopy(old.path, old.text);
    if (action === 'set') return set(graph, records, record, key.trim(), value ?? '', backUp);
    if (!record)
      throw new SextantError(
        'not_found',
        `No record matches ${quote(key)}.${didYouMean(
          key,
          records.flatMap((each) => [each.key, each.slug]),
        )}`,
      );
    if (action === 'get') return get(record);
    const backup_path = backUp(record);
    rmSync(graph.workspace.onDisk(graph.workspace.confine(record.path)));
    return done(record, `Deleted ${record.path}. A copy is at ${backup_path}.`, backup_path);
  },
});

function theRecord(records: DecisionRecord[], key: string): DecisionRecord | undefined {
  const found = recordsCalled(records, key);
  if (found.length < 2) return found[0];
  const candidates = found.map(({ path }) => path);
  throw new SextantError('refused', `${quote(key)} matches ${candidates.join(', ')}. Give one path as the key.`, {
    reason: 'ambiguous',
    candidates,
  });
}

function list(all: DecisionRecord[]): Outcome {
  return (fit) => {
    const records = fit.take('records', all).map(toRecordResult);
    const payload = { records, record: null, total: all.length };
    return all.length > 0
      ? { payload, text: records.map(recordLine) }
      : { payload, text: ['This repository has no decision records.'], emptyReason: 'nothing_recorded' };
  };
}

function get(found: DecisionRecord): Outcome {
  const lines = new Lines(found.text);
  return (fit) => {
    const { source, lastShown } = takeLines(fit, 'lines', lines, 1, lines.count);
    const record = { ...toRecordResult(found), value: source };
    fit.offersRest = true;
    return {
      payload: { records: [record], record, total: 1 },
      text: [found.path, source],
      nextSteps: [
        lastShown < lines.count && {
          tool: 'read_code',
          args: { file: found.path, start_line: lastShown + 1 },
          why: 'the rest',
        },
      ],
    };
  };
}

function set(
  graph: Graph,
  records: DecisionRecord[],
  old: DecisionRecord | undefined,
  key: string,
  value: string,
  backUp: (old: DecisionRecord) => string,
): Outcome {
  if (!old && wordsOf(key).length === 0)
    throw new SextantError('invalid_argument', '`key` needs a word to name the file by, such as "use-sqlite".');
  const today = new Date().toISOString().slice(0, 10);
  const { path, text } = old
    ? { path: old.path, text: reviseRecord(old, value) }
    : draftRecord(records, folderForRecords(graph, records), key, value, today);
  const backup = old && backUp(old);
  const file = graph.workspace.onDisk(graph.workspace.confine(path));
  const bytes = encodeText({ text, encoding: graph.index.file(path)?.encoding ?? 'utf8' }) ?? Buffer.from(text);
  try {
    mkdirSync(dirname(file), { recursive: true });
    // An exclusive create cannot overwrite a file that the index does not list, and a rename cannot leave half a record.
    writeFileSync(old ? `${file}.new` : file, bytes, { flag: 'wx' });
    if (old) renameSync(`${file}.new`, file);
  } catch (error) {
    throw new SextantError('refused', `Cannot write ${path}: ${messageOf(error)}`, { reason: 'not_writable' });
  }
  return done(parseRecord(path, text), `${old ? 'Updated' : 'Wrote'} ${path}.`, backup);
}

function done(changed: DecisionRecord, summary: string, backup_path: string | undefined): Outcome {
  const record = toRecordResult(changed);
  return () => ({
    payload: { records: [record], record, total: 1, ...(backup_path && { backup_path }) },
    text: [summary],
  });
}
