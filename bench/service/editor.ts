// Edits a project without pause, and knows what a fresh answer about it must say.
import { appendFileSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '../../src/model/collections.ts';

export const PROBES = 8;

export class Editor {
  /** For each probe, the version whose write has finished. */
  readonly versions = new Array<number>(PROBES).fill(0);
  edits = 0;
  private readonly sources: string[];

  constructor(private readonly root: string) {
    const paths = readdirSync(root, { recursive: true, encoding: 'utf8' });
    this.sources = paths.filter((path) => /^[^.].*\.(ts|py|go)$/.test(path));
    mkdirSync(join(root, 'probes'));
    for (let probe = 0; probe < PROBES; probe++) {
      this.save(`target${probe}.ts`, `export function target${probe}(version: number) {\n  return version;\n}\n`);
      this.writeCaller(probe, 0);
    }
    this.save('renamed.ts', 'export function renamed0() {}\n');
    this.save('user.ts', "import { renamed0 } from './renamed';\nrenamed0();\n");
  }

  /** Gives a probe's caller a new name, and touches one of the corpus's own files. */
  readonly edit = (): void => {
    const probe = this.edits++ % PROBES;
    const version = at(this.versions, probe) + 1;
    this.writeCaller(probe, version);
    this.versions[probe] = version;
    appendFileSync(join(this.root, at(this.sources, (this.edits * 7) % this.sources.length)), '\n');
  };

  /** Every version has the same size, so that size cannot give the change away. */
  private writeCaller(probe: number, version: number): void {
    const [target, name] = [`target${probe}`, `caller${probe}_v${String(version).padStart(6, '0')}`];
    const body = `export function ${name}() {\n  return ${target}(1);\n}\n`;
    this.save(`caller${probe}.ts`, `import { ${target} } from './${target}';\n${body}`);
  }

  /** As an editor saves, so that the file is always whole. The draft is beside the project. */
  private save(name: string, text: string): void {
    writeFileSync(`${this.root}.draft`, text);
    renameSync(`${this.root}.draft`, join(this.root, 'probes', name));
  }
}

/** The version of a probe that an answer shows, or -1 if it shows none. */
export function versionIn(answer: string, probe: number): number {
  const found = [...answer.matchAll(new RegExp(`caller${probe}_v(\\d+)`, 'g'))].map(([, digits]) => Number(digits));
  return found.length === 0 ? -1 : Math.min(...found);
}
