import { Unfit } from '../files/settings.ts';

/** A file that is left as it is. `reason` is a phrase that follows its name. */
export class FileProblem extends Error {
  constructor(
    readonly file: string,
    readonly reason: string,
  ) {
    super(`${file} ${reason}.`);
  }
}

/** Does some work on a file, and names the file if it turns out to be unfit. */
export function naming<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Unfit ? new FileProblem(file, error.message) : error;
  }
}
