import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { GoFlag, IMPORTS } from '../encoding.ts';
import type { GoFile } from './go-file.ts';

export function readImport(file: GoFile, spec: SyntaxNode): void {
  const path = spec.get('path');
  if (!path || path.end - path.start < 3) return;
  const specifier = path.text.slice(1, -1);
  const module = file.expr.module(specifier);
  file.facts.reference(specifier, path.start + 1, 'import', module);
  const name = spec.get('name')?.text;
  if (name === '_') return;
  file.imports ??= file.facts.hidden(IMPORTS, 0);
  const flags = name === undefined ? 0 : GoFlag.ExplicitName;
  file.facts.hidden(name ?? likelyName(specifier), file.imports, { type: module, flags });
}

/** Only the package itself can tell its name, but nearly all follow these conventions. */
export function likelyName(specifier: string): string {
  const last = /([^/]*?)(?:[./]v\d+)?$/.exec(specifier.slice(-200))?.[1] ?? '';
  return last.replace(/^go-|[.-]go$/g, '').replace(/[.-]/g, '');
}

/** Go rejects an unused import, so one that seems unused goes by a name that we did not expect. */
export function markMisnamedImports(file: GoFile): void {
  for (const declaration of file.facts.declarations) {
    const { name, parent, flags } = declaration;
    if (parent !== file.imports || flags & GoFlag.ExplicitName || file.qualifiers.has(name)) continue;
    declaration.flags |= GoFlag.Misnamed;
  }
}
