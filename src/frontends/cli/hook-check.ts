import { createRequire } from 'node:module';
import { assetPath } from '../../model/assets.ts';

/** The hook's bundle reads the arguments and ends the process itself. */
export function hookCheckCommand(): Promise<number> {
  try {
    createRequire(import.meta.filename)(assetPath('hook.cjs'));
    return new Promise(() => undefined);
  } catch {
    return Promise.resolve(0);
  }
}
