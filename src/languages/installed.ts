import { createRequire } from 'node:module';

/** A file of a package that was installed with Sextant, or with the package that holds `from`. */
export function installedFile(specifier: string, from: string = import.meta.filename): string | undefined {
  try {
    return createRequire(from).resolve(specifier);
  } catch {
    return undefined;
  }
}
