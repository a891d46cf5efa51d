import type { Replacement } from '../../model/compiling.ts';
import { baseName, directoryOf, joinPath } from '../../model/paths.ts';
import { around, proseOf, type RenameRules, wordSet } from '../../model/renaming.ts';
import { includedBy, mayUseInExample } from './examples.ts';
import { preludePath, STANDARD_MACROS } from './move/standard.ts';

/** Ends inside the format string of one of the standard macros. */
const FORMAT_STRING =
  /\b(?:(?:e?print(?:ln)?|format(?:_args)?|panic|todo|unreachable|unimplemented)!\s*\(|(?:write(?:ln)?|(?:debug_)?assert)!\s*\([^;",]*,)\s*(?:r#*)?"(?:[^"\\]|\\[\s\S])*$/;

export const renaming: RenameRules = {
  identifier: /^(r#(?!(crate|self|Self|super)$))?[\p{ID_Start}_]\p{ID_Continue}*$/u,
  keywords: wordSet(`_ Self abstract as async await become box break const continue crate do dyn else enum extern false
    final fn for if impl in let loop macro match mod move mut override priv pub ref return self static struct super
    trait true try type typeof unsafe unsized use virtual where while yield`),
  prose: proseOf([/\br(?<hashes>#*)"[\s\S]*?"\k<hashes>/, /"(?:[^"\\]|\\[\s\S])*"/, /'(?:[^'\\]|\\.)'/]),
  namesItsContract: true,
  examples: {
    mayUse: mayUseInExample,
    includes: (source, path, document) => includedBy(source, path).includes(document),
  },
  conditionalImports: {
    condition: /#\[cfg\(.*\)\]\s*(?:#\[.*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?use\s[^;]*$/,
    wildcard: /^::\*/,
    alias: /^\s+as\s/,
  },

  isFreeInMacro(source, start, end): boolean {
    const name = source.slice(start, end);
    const isBound = /(?:::|[.$]|\b(?:struct|enum|union|trait|type|const|static|as)\s)\s*$/.test(
      source.slice(Math.max(0, start - 40), start),
    );
    const isMacro = /^!\s*[([{]/.test(source.slice(end, end + 10));
    // A word in lower case may be a variable of the macro's own.
    return (
      !isBound &&
      (isMacro
        ? !STANDARD_MACROS.has(name)
        : /^\p{Lu}../u.test(name) && !preludePath(name) && !/^\s*=(?![=>])/.test(source.slice(end, end + 10)))
    );
  },

  isSerialized: (field, owner) =>
    /#\[[^\]]*\bderive\([^)]*\b(?:Serialize|Deserialize)\b/.test(owner) &&
    !/\bserde\([^\]]*\b(?:transparent|untagged)\b/.test(owner) &&
    !/\bserde\([^\]]*\b(?:rename|skip|flatten)\b/.test(field),

  moduleMove(path, newName): { from: string; to: string } | undefined {
    const stem = newName.replace(/^r#/, '');
    if (/^(?:lib|main|build)\.rs$/.test(baseName(path))) return undefined;
    if (baseName(path) !== 'mod.rs') return { from: path, to: joinPath(directoryOf(path), `${stem}.rs`) };
    const folder = directoryOf(path);
    return { from: folder, to: joinPath(directoryOf(folder), stem) };
  },

  unexpandedUse(source, start, end, isInString): 'plain' | 'unclear' | undefined {
    const [before, after] = [source.slice(Math.max(0, start - 400), start), source.slice(end, end + 40)];
    if (isInString) {
      const isCapture = /(?<!\{)(\{\{)*\{$/.test(before) && /^[:}]/.test(after);
      const isWidth = /\{[^{}]*:[^{}]*$/.test(before) && after.startsWith('$');
      if (!isCapture && !isWidth) return undefined;
      return FORMAT_STRING.test(before) ? 'plain' : /!\s*[([{][^;]*$/.test(before) ? 'unclear' : undefined;
    }
    if (/^\s*(!(?!=)|:|=(?![=>]))/.test(after)) return undefined;
    // It may be a shorthand, or a binding of the macro's own.
    const mayBind = /(\{[^(){};]*,|[{|]|\b(let|mut|ref|for))\s*$/.test(before) || /^[\s)]*(=>|=(?!=)|if\b)/.test(after);
    return mayBind ? 'unclear' : 'plain';
  },

  respell(site, { symbol }): Replacement[] | undefined {
    const { path, source, end, text, role, references } = site;
    const [before, after] = around(site);
    const start = site.start - (before.endsWith('r#') ? 2 : 0);
    const plain = [{ path, start, end, text }];
    // What may stand between the brace or comma and a shorthand: comments, attributes, and a pattern's binding mode.
    const [opening, mode = ''] = /[{,](?:\s|\/\/.*|#\[.*\])*((?:(?:ref|mut|box)\s+)*(?:r#)?)$/.exec(before) ?? [];
    if (!opening || role === 'import' || role === 'declares' || !/^(\s|\/\/.*\n)*[,}]/.test(after)) return plain;
    const whole = site.start - mode.length;
    const old = source.slice(whole, end);
    if (symbol?.kind === 'Field' && symbol.ownerKind !== 'Enum')
      return [{ path, start: whole, end, text: `${text}: ${old}` }];
    return references > 1 ? [{ path, start, end, text: `${old}: ${text}` }] : plain;
  },
};
