import type { Facts } from './facts.ts';
import type { LinkRules } from './linking.ts';

export const CORPORA = ['code', 'config', 'docs'] as const;
export type Corpus = (typeof CORPORA)[number];

/** Broken code gives partial facts, never an exception. `extension` selects a dialect. */
export type Extractor = (source: string, extension: string) => Facts;

export interface Language {
  readonly name: string;
  readonly corpus: Corpus;
  /** `linked`: bound across files. `outline`: bound within a file. `structure`: no references. */
  readonly depth: 'linked' | 'outline' | 'structure';
  /** Lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Whole base names, for files that have no telling extension. */
  readonly fileNames?: readonly string[];
  /** Programs that mark an extensionless script as this language in its `#!` line. */
  readonly interpreters?: RegExp;
  /** Base names of the files that mark a package's root. */
  readonly packageManifests?: readonly string[];
  /** What makes a package: a manifest and all below it, or by default a single folder. */
  readonly packages?: 'manifest' | 'folder';
  /** Whether a class can be used as an interface that it does not name, and that the rules' `conforms` cannot tell. */
  readonly isStructural?: boolean;
  /** Where the compiler lets a private name be written, if it enforces that. */
  readonly privateScope?: 'file' | 'folder';
  /** Paths of test files, beyond the usual test folders. */
  readonly testPaths?: RegExp;
  /** Tells a test from a helper in a test class or module, by its text up to the end of its name. */
  readonly testHeading?: RegExp;
  /** Link families whose symbols this language can use besides its own, as Kotlin uses Java's. */
  readonly callsInto?: readonly string[];
  /** Tree-sitter grammars, as paths under `node_modules`. The build copies them into the package. */
  readonly grammars?: readonly string[];
  /** Its parser is not in JavaScript or WebAssembly, and so can crash the process that it runs in. */
  readonly hasNativeParser?: boolean;
  readonly rules?: LinkRules;
  /** Called in a worker, on the first file of the language. */
  loadExtractor(): Promise<Extractor>;
}
