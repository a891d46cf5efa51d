/** A parser's random cases. `SEED` picks others, and `TIMES` multiplies their number. */
export function fuzzing(seed: number, numRuns: number) {
  return { seed: seed + Number(process.env.SEED ?? 0), numRuns: numRuns * Number(process.env.TIMES ?? 1) };
}
