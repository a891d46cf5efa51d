import type { Stretch } from '../../model/moving.ts';

/** The stretches that the chosen statements of a block take up, with neighbours joined. */
export function runsOf<Statement extends Stretch>(
  block: readonly Statement[],
  chosen: readonly Statement[],
  startOf = (statement: Statement): number => statement.start,
): Stretch[] {
  const runs: Stretch[] = [];
  let open: Stretch | undefined;
  for (const statement of block) {
    if (!chosen.includes(statement)) open = undefined;
    else if (open) open.end = statement.end;
    else {
      open = { start: startOf(statement), end: statement.end };
      runs.push(open);
    }
  }
  return runs;
}
