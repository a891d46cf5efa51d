// Whether a search pattern is one identifier, however it is dressed up.

export interface Identifier {
  name: string;
  /** Dotted, and empty for a bare name. */
  qualifier: string;
}

const MAX_PATTERN_LENGTH = 300;
const MIN_NAME_LENGTH = 3;

const KEYWORDS = new Set(
  `abstract async class const def default enum export extends final fn fun func function impl implements interface let
   macro_rules! mod namespace new object private protected pub public record static struct trait type typedef union val
   var void #define`.split(/\s+/),
);

const WORD = '[A-Za-z_\\u0080-\\uffff][\\w\\u0080-\\uffff]*';
const QUALIFIED = new RegExp(`^(?:\\.|->|::)?((?:${WORD}(?:\\.|->|::))*)(${WORD})$`);
/** Such as `func (s *Server) ` or `func (.*) `. */
const GO_RECEIVER = /^func ?\((?:(?:\w+ )?\*?(\w+)|\.[*+]|\[\^\)\][*+])\) ?/;

/** Alternatives count only if they all name the same thing, as `def save|\.save\(` does. */
export function identifierIn(patterns: readonly string[]): Identifier | undefined {
  if (patterns.some((pattern) => pattern.length > MAX_PATTERN_LENGTH)) return undefined;
  const alternatives = patterns.flatMap((pattern) => withoutKeywordGroups(pattern).split(/\\?\|/)).map(readAlternative);
  const [first] = alternatives;
  if (!first || alternatives.some((each) => each?.name !== first.name)) return undefined;
  return alternatives.every((each) => each?.qualifier === first.qualifier) ? first : { ...first, qualifier: '' };
}

/** `(def|class) name` and `(export )?function name` say no more than `def name`. */
function withoutKeywordGroups(pattern: string): string {
  return pattern
    .replace(/(?:\\s|\[\[:space:\]\]| )(?:[*+]|\\\+)?/g, ' ')
    .replace(/\\?\((?:\?:)?([a-z |\\]+?)\\?\)\??/g, (group, inside: string) => {
      const words = inside.split(/[ |\\]+/).filter(Boolean);
      return words.length > 0 && words.every((word) => KEYWORDS.has(word)) ? 'def ' : group;
    });
}

function readAlternative(pattern: string): Identifier | undefined {
  const plain = pattern
    .replace(/\\[b<>]|^\^|\$$/g, '')
    .replace(/\\([.()*{])/g, '$1')
    .replace(/ +/g, ' ')
    .trim()
    .replace(/ ?(?:\(\)?|[<{=]|(?<!:):)$/, '');
  const receiver = GO_RECEIVER.exec(plain);
  const words = plain.slice(receiver?.[0].length).split(' ');
  const [, qualifier = '', name = ''] = QUALIFIED.exec(words.pop() ?? '') ?? [];
  if (name.length < MIN_NAME_LENGTH || KEYWORDS.has(name) || !words.every((word) => KEYWORDS.has(word)))
    return undefined;
  const owners = qualifier.split(/\.|->|::/).filter((part) => !['', 'self', 'this', 'crate'].includes(part));
  return { name, qualifier: receiver?.[1] ?? owners.join('.') };
}
