import { parseSync, type Span, Visitor } from 'oxc-parser';

const NOT_ASCII = /[^\0-\x7f]/g;

/** esbuild's `charset: 'ascii'` leaves out regular expressions and tagged templates. */
export function toAscii(code: string): string {
  const spellings = new Map<number, string>();
  const respell = ({ start, end }: Span, spell: (escaped: string) => string): void => {
    for (const { 0: unit, index } of code.slice(start, end).matchAll(NOT_ASCII))
      spellings.set(start + index, spell(`\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`));
  };
  new Visitor({
    Literal(node): void {
      if ('regex' in node) respell(node, (escaped) => escaped);
    },
    TaggedTemplateExpression({ tag, quasi }): void {
      if (code.slice(tag.start, tag.end) !== 'String.raw') return;
      for (const text of quasi.quasis) respell(text, (escaped) => `\${"${escaped}"}`);
    },
  }).visit(parseSync('bundle.js', code).program);
  return code.replace(NOT_ASCII, (_, offset: number) => {
    const spelling = spellings.get(offset);
    if (spelling === undefined) throw new Error(`Write this with escapes: ${code.slice(offset - 40, offset + 40)}`);
    return spelling;
  });
}
