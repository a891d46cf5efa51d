// Writes a decision record in the style of those that are already there.
import { directoryOf, joinPath } from '../../model/paths.ts';
import { wordsOf } from '../../model/words.ts';
import { type DecisionRecord, RECORD_NAME } from './records.ts';

const MAX_SLUG_LENGTH = 80;
const FRONT_MATTER = /^---\r?\n[\s\S]*?\r?\n---\r?\n/;

function isWholeRecord(value: string): boolean {
  return /^\s*# /.test(value) || FRONT_MATTER.test(value);
}

function withLineEndsOf(model: string, text: string): string {
  return `${text.trimEnd()}\n`.replace(/\r?\n/g, model.includes('\r\n') ? '\r\n' : '\n');
}

export function draftRecord(
  records: readonly DecisionRecord[],
  folder: string,
  key: string,
  value: string,
  today: string,
): { path: string; text: string } {
  const siblings = records.filter(({ path }) => directoryOf(path) === folder);
  const model = siblings.toSorted((a, b) => (a.number ?? -1) - (b.number ?? -1)).at(-1);
  const style = RECORD_NAME.exec(model?.key ?? '0000-first')?.groups;
  const asked = /^(?:adr[-_ ]?)?(\d{3,})[-_ ]+(.+)$/i.exec(key);
  const isFree = asked && !siblings.some(({ number }) => number === Number(asked[1]));
  const subject = asked?.[2] ?? key;
  const separator = style?.separator ?? (model?.slug.includes('_') ? '_' : '-');
  const slug = wordsOf(subject).join(separator).slice(0, MAX_SLUG_LENGTH);
  const next = isFree ? Number(asked[1]) : (model?.number ?? 0) + 1;
  const digits = style?.digits && (dated(model?.key ?? '', today) ?? String(next).padStart(style.digits.length, '0'));
  const name = digits ? `${style?.prefix ?? ''}${digits}${separator}${slug}` : slug;
  const title = /\s/.test(subject) ? subject : subject.replace(/[-_]+/g, ' ');
  const text = isWholeRecord(value)
    ? value
    : `${headerLike(model, next, title.charAt(0).toUpperCase() + title.slice(1), value, today)}\n\n${bodyLike(model, value)}`;
  return { path: joinPath(folder, `${name}.md`), text: withLineEndsOf(model?.text ?? '', text) };
}

/** Some teams number their records by the day. */
function dated(modelKey: string, today: string): string | undefined {
  if (/^20\d\d-\d\d-\d\d/.test(modelKey)) return today;
  return /^20\d{6}\b/.test(modelKey) ? today.replaceAll('-', '') : undefined;
}

/** The model's front matter, heading, date and status, with this record's values. */
function headerLike(
  model: DecisionRecord | undefined,
  number: number,
  title: string,
  value: string,
  today: string,
): string {
  const text = model?.text.replace(/\r\n?/g, '\n') ?? '# 1. Title\n\nDate: today\n\n## Status\n\nAccepted\n';
  const hasOwn = (name: string): boolean => new RegExp(`^(#+ *|[-* ]*)${name}\\b`, 'im').test(value);
  const status = /^[a-z]/.test(model?.status ?? '') ? 'accepted' : 'Accepted';
  const fieldsIn = (part: string): string[] =>
    [...part.matchAll(/^([-* \t]*(status|date|title)\**:\**[ \t]*)\S.*/gim)].flatMap(([, label, name = '']) =>
      hasOwn(name) ? [] : `${label}${{ status, date: today, title: JSON.stringify(title) }[name.toLowerCase()]}`,
    );
  const front = FRONT_MATTER.exec(text)?.[0] ?? '';
  const [lead = ''] = text.slice(front.length).split(/^## /m);
  const [, before = '', digits, after = ''] =
    /^# +(?:(\[?(?:[a-z]{2,4}[- ]?)?)(\d+)(\]?\s*[.:–-]\s*))?/im.exec(lead) ?? [];
  const numbering =
    digits === undefined
      ? ''
      : `${before}${String(number).padStart(digits.startsWith('0') ? digits.length : 0, '0')}${after}`;
  const statusHeading = /^#+ *status *$/im.exec(text)?.[0];
  // These place a record in a documentation site.
  const placement = [
    ...front.matchAll(/^(?:(?:layout|parent|grand_parent):.*|(nav_order|sidebar_position|weight): *(\d+))$/gm),
  ].map(([line, order, position]) => (order ? `${order}: ${Number(position) + number - (model?.number ?? 0)}` : line));
  const frontFields = [...placement, ...fieldsIn(front)];
  return [
    frontFields.length > 0 && `---\n${frontFields.join('\n')}\n---`,
    `# ${numbering}${title}`,
    fieldsIn(lead).join('\n'),
    statusHeading && !hasOwn('status') && `${statusHeading}\n\n${status}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Plain text goes under the heading that the others use for the decision itself. */
function bodyLike(model: DecisionRecord | undefined, value: string): string {
  if (/^\s*#+ /.test(value)) return value.trim();
  return `${/^#{2,} *decision( outcome)? *(?=\r?$)/im.exec(model?.text ?? '')?.[0] ?? '## Decision'}\n\n${value.trim()}`;
}

/** A whole record replaces the file. Sections replace those of their names, and plain text replaces the decision. */
export function reviseRecord(record: DecisionRecord, value: string): string {
  if (isWholeRecord(value)) return withLineEndsOf(record.text, value);
  const sectionsOf = (text: string): string[] =>
    text
      .replace(/\r\n?/g, '\n')
      .split(/^(?=## )/m)
      .map((section) => section.trim());
  const headingOf = (section: string): string => section.split('\n', 1)[0]?.trim().toLowerCase() ?? '';
  const sections = sectionsOf(record.text);
  for (const section of sectionsOf(bodyLike(record, value))) {
    const position = sections.findIndex((each) => headingOf(each) === headingOf(section));
    sections[position < 0 ? sections.length : position] = section;
  }
  return withLineEndsOf(record.text, sections.join('\n\n'));
}
