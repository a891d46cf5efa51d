/** Scores by key. A key that was never scored has 0. */
export class Tally<Key = number> extends Map<Key, number> {
  of(key: Key | undefined): number {
    return (key !== undefined && this.get(key)) || 0;
  }

  add(key: Key, amount: number): void {
    this.set(key, this.of(key) + amount);
  }

  raise(key: Key, amount: number): void {
    if (amount > this.of(key)) this.set(key, amount);
  }

  top(limit: number, keep: (key: Key) => boolean = () => true): Key[] {
    const kept: [Key, number][] = [];
    for (const entry of this) if (entry[1] > 0 && keep(entry[0])) kept.push(entry);
    return kept
      .sort((a, b) => b[1] - a[1])
      .slice(0, limit)
      .map(([key]) => key);
  }

  /** Scales the scores so that the best of those that `counts` accepts is 1. None goes above 1.5. */
  normalised(counts: (key: Key) => boolean = () => true): this {
    let best = 0;
    for (const [key, score] of this) if (score > best && counts(key)) best = score;
    for (const [key, score] of this) this.set(key, best > 0 ? Math.min(1.5, score / best) : Math.min(1, score));
    return this;
  }

  /** A copy that is `normalised`. */
  relative(counts: (key: Key) => boolean): Tally<Key> {
    return new Tally(this).normalised(counts);
  }

  /** 1 for the best, falling with the place in the order and not with the score. Equals share a place. */
  ranked(counts: (key: Key) => boolean): Tally<Key> {
    const keys = this.top(100, counts);
    const scores = keys.map((key) => this.of(key));
    return new Tally(keys.map((key) => [key, 3 / (3 + scores.indexOf(this.of(key)))]));
  }
}

/** Near to `value` while that is small, and never above 2. */
export function softCap(value: number): number {
  return value / (1 + value / 2);
}
