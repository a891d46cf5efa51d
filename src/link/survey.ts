// Some results rest on thousands of files, as the headers that a file includes do. One key per file
// would swamp the index, so a survey records one for each folder and extension that it touched.
import { getOrAdd } from '../model/collections.ts';
import type { Facts } from '../model/facts.ts';
import type { Survey } from '../model/linking.ts';
import { baseNameKey, type Key, surveyKey } from './keys.ts';
import type { Memo, MemoTable } from './memo.ts';
import type { PathIndex } from './project-view.ts';

export class Surveyor implements Survey {
  private readonly results: MemoTable<string, unknown> = new Map();
  private readonly steps = new Map<string, { value: unknown; keys: Key[] }>();
  private asked = new Set<Key>();

  constructor(
    private readonly paths: PathIndex,
    private readonly factsOf: (path: string) => Facts | undefined,
    private readonly memo: Memo,
    private readonly attributes: Map<string, Facts['attributes']>,
  ) {}

  run<T>(key: string, compute: (survey: Survey) => T): T {
    return this.memo.get(this.results, key, undefined, () => {
      const { value, keys } = this.collect(() => compute(this));
      for (const each of keys) this.memo.ask(each);
      return value;
    }) as T;
  }

  attribute(path: string, name: string): string | undefined {
    this.asked.add(surveyKey(path));
    return getOrAdd(this.attributes, path, () => this.factsOf(path)?.attributes ?? {})[name];
  }

  filesNamed(name: string): readonly string[] {
    const paths = this.paths.filesNamed(name);
    this.asked.add(paths[0] === undefined ? baseNameKey(name) : surveyKey(paths[0]));
    return paths;
  }

  remember<T>(key: string, compute: () => T): T {
    let step = this.steps.get(key);
    if (!step) {
      step = this.collect(compute);
      this.steps.set(key, step);
    }
    for (const each of step.keys) this.asked.add(each);
    return step.value as T;
  }

  private collect<T>(compute: () => T): { value: T; keys: Key[] } {
    const outer = this.asked;
    this.asked = new Set();
    try {
      return { value: compute(), keys: [...this.asked] };
    } finally {
      this.asked = outer;
    }
  }
}
