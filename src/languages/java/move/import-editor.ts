// Edits a file's imports. A new one joins the run of imports that is most like it, in order.
import { compareText } from '../../../model/collections.ts';
import type { EditPlan } from '../../../model/edit-plan.ts';
import { LineEditor } from '../../moving/line-editor.ts';
import { type Import, lastNameOf, type Unit } from './unit.ts';

interface Entry extends Import {
  /** With the comments around it. */
  text: string;
}

export class ImportEditor extends LineEditor {
  private readonly dropped = new Set<Import>();
  private readonly added: Import[] = [];

  constructor(
    plan: EditPlan,
    readonly unit: Unit,
  ) {
    super(plan, unit.path);
  }

  /** The file's imports as the edit leaves them. */
  get imports(): Import[] {
    return [...this.unit.imports.filter((each) => !this.dropped.has(each)), ...this.added];
  }

  get block(): string {
    const groups = this.groups();
    for (const each of this.added) place(groups, each);
    return groups
      .map((group) =>
        group.flatMap(({ node, text }) => ([...this.dropped].some((each) => node && each.node === node) ? [] : text)),
      )
      .flatMap((texts) => (texts.length === 0 ? [] : texts.join('\n')))
      .join('\n\n');
  }

  add(name: string, isStatic = false): void {
    const isSame = (each: Import): boolean => each.name === name && each.isStatic === isStatic;
    const old = this.unit.imports.find(isSame);
    if (old) this.dropped.delete(old);
    else if (!this.added.some(isSame)) this.added.push({ name, isStatic });
  }

  drop(each: Import): void {
    this.dropped.add(each);
  }

  /** Whether the simple name of `dotted` stands for something else in this file. */
  isTaken(dotted: string): boolean {
    const name = lastNameOf(dotted);
    return this.imports.some((each) => each.name !== dotted && lastNameOf(each.name) === name);
  }

  override flush(): void {
    const { imports, clause, text, nodes } = this.unit;
    const [first, last] = [imports[0]?.node, imports.at(-1)?.node];
    const block = this.added.length > 0 || this.dropped.size > 0 ? this.block : undefined;
    if (block !== undefined && first && last) {
      const whole = this.withTrailer({ start: first.start, end: last.end });
      if (block === '') this.remove(whole);
      else this.replace(whole, block);
    } else if (block && clause) this.insert(this.withTrailer(clause).end, `\n\n${block}`);
    else if (block && text.trim() !== '') this.insert(this.topOf(nodes[0]?.start ?? 0), `${block}\n\n`);
    super.flush();
  }

  /** Where the code starts, with its Javadoc. */
  topOf(start: number): number {
    const doc = this.unit.comments.findLast(({ end }) => end <= start);
    const { text } = this.unit;
    return doc && text.startsWith('/**', doc.start) && text.slice(doc.end, start).trim() === '' ? doc.start : start;
  }

  private groups(): Entry[][] {
    const groups: Entry[][] = [];
    let done: number | undefined;
    for (const each of this.unit.imports) {
      if (!each.node) continue;
      const { start, end } = this.withTrailer(each.node);
      const text = this.unit.text.slice(done ?? start, end);
      if (done === undefined || /^[ \t\r]*\n\s*\n/.test(text)) groups.push([]);
      groups.at(-1)?.push({ ...each, text: text.trim() });
      done = end;
    }
    return groups;
  }
}

function place(groups: Entry[][], added: Import): void {
  const segments = added.name.split('.');
  const kinship = ({ name, isStatic }: Import): number =>
    isStatic === added.isStatic ? 1 + [...name.split('.'), ''].findIndex((each, index) => each !== segments[index]) : 0;
  const likeness = (group: Entry[]): number => Math.max(...group.map(kinship));
  let [group] = groups.filter((each) => likeness(each) > 0).sort((a, b) => likeness(b) - likeness(a));
  if (!group) {
    group = [];
    groups.splice(added.isStatic ? 0 : groups.length, 0, group);
  }
  const next = group.findIndex((entry) => kinship(entry) > 0 && compareText(entry.name, added.name) > 0);
  const text = `import ${added.isStatic ? 'static ' : ''}${added.name};`;
  group.splice(next < 0 ? group.length : next, 0, { ...added, text });
}
