// Keywords, and what a name's spelling says about whether it is a macro. Spelling guides only the
// parse: a word that is masked is still looked up like any other.
import { wordSet } from '../../../model/text.ts';
import { NO_TOKEN, type Token, type TokenKind } from './tokens.ts';

function kinds(table: Partial<Record<TokenKind, string>>): [string, TokenKind][] {
  return Object.entries(table).flatMap(([kind, words]) =>
    [...wordSet(words)].map((word): [string, TokenKind] => [word, kind as TokenKind]),
  );
}

const C_KEYWORDS = new Map(
  kinds({
    type: `void char short int long float double signed unsigned _Bool __int128 __int64 __auto_type
      typeof __typeof __typeof__ typeof_unqual`,
    qualifier: `const volatile static extern inline register typedef auto restrict _Atomic _Complex _Noreturn
      _Thread_local thread_local __thread __inline __inline__ __forceinline __restrict __restrict__ __const
      __volatile__ __volatile __signed__ __extension__`,
    tag: 'struct union enum',
    keyword: `if else for while do switch case default break continue return goto sizeof _Alignof __alignof__
      __alignof alignof _Generic asm __asm __asm__ __attribute__ __attribute __declspec alignas _Alignas _Pragma
      __pragma __label__ __VA_ARGS__ __VA_OPT__ __FILE__ __LINE__ __func__ __FUNCTION__ __PRETTY_FUNCTION__`,
  }),
);

const CPP_KEYWORDS = new Map([
  ...C_KEYWORDS,
  ...kinds({
    type: 'auto bool wchar_t char8_t char16_t char32_t decltype',
    qualifier: 'virtual explicit friend mutable constexpr consteval constinit typename',
    tag: 'class',
    keyword: `namespace using template public private protected operator new delete this throw try catch noexcept
      true false nullptr static_assert static_cast dynamic_cast const_cast reinterpret_cast typeid concept requires
      co_await co_return co_yield and or not xor`,
  }),
]);

export function markKeywords(tokens: readonly Token[], isCpp: boolean): void {
  const keywords = isCpp ? CPP_KEYWORDS : C_KEYWORDS;
  tokens.forEach((token, position) => {
    if (token.kind === 'word')
      token.kind = keywords.get(token.text) ?? (isCpp && isVirtualSpecifier(tokens, position) ? 'keyword' : 'word');
  });
}

/** `override` and `final` are keywords only after a function's parameters or a class's name. */
function isVirtualSpecifier(tokens: readonly Token[], position: number): boolean {
  const { text } = tokens[position] ?? NO_TOKEN;
  if (text !== 'override' && text !== 'final') return false;
  const [previous = NO_TOKEN, next = NO_TOKEN] = [tokens[position - 1], tokens[position + 1]];
  if (/^(?:\)|const|noexcept|override|final)$/.test(previous.text)) return next.text !== '.' && next.text !== '->';
  return /^[{:]$/.test(next.text) || (next.text === ';' && previous.kind === 'word' && looksLikeMacro(previous.text));
}

/** Whether a header uses anything that C lacks. Each of these words is an ordinary name in C. */
export function hasCppSyntax(tokens: readonly Token[]): boolean {
  return tokens.some(({ text }, position) => {
    const next = tokens[position + 1] ?? NO_TOKEN;
    switch (text) {
      case '::':
        return next.kind === 'word' && tokens[position - 1]?.kind === 'word' && tokens[position - 2]?.text !== '[';
      case 'namespace':
        return next.text === '{' || (next.kind === 'word' && /^[;{})]?$/.test(tokens[position - 1]?.text ?? ''));
      case 'enum':
        return next.text === 'class' || (tokens[position + 2]?.text === ':' && tokens[position + 3]?.kind === 'word');
      case 'class':
      case 'using':
      case 'constexpr':
      case 'virtual':
        return next.kind === 'word' && /^[;{})]?$/.test(tokens[position - 1]?.text ?? '');
      case 'template':
      case 'static_cast':
        return next.text === '<';
      case 'public':
        return next.text === ':' && tokens[position + 2]?.kind === 'word';
      case 'const':
        return (next.text === '&' || tokens[position + 2]?.text === '&') && tokens[position - 1]?.text !== '{';
      default:
        return false;
    }
  });
}

const MACRO_SPELLING = /^(?:[A-Z][A-Z\d]*(?:_\w*)?|_[A-Z_]\w*|[A-Z][a-zA-Z\d]*_[A-Z][A-Z\d_]+)$/;
const MODIFIER_SPELLING = new RegExp(
  [
    '^[A-Z\\d_]*(?:API|APIENTRY|EXPORTS?|EXPORTED|IMPORT|EXTERN|INLINE|STDCALL|FASTCALL|CDECL|CONSTEXPR|NOEXCEPT|UNUSED)\\d*$',
    '(?:^|_)(?:ATTR|ATTRIBUTE|DEPRECATED|NORETURN|NODISCARD|PUBLIC|PRIVATE|HIDDEN|STATIC|CONST|RESTRICT|OVERRIDE)(?:_|$)',
    '(?:^|_)(?:FAR|NEAR|DECL|DECLSPEC|CALL|PACKED|ALIGNED|GUARDED_BY|FINAL|DLL|EXPORT|INLINE|EXTERN)(?:_|$)',
    '^_(?:In|Out|Inout)_',
    '^__(?:(?:mem|cpu|dev)?(?:init|exit)(?:data|const)?|user|iomem|rcu|percpu|force|bitwise|packed|weak|cold|pure)$',
    '^__(?:\\w*(?:unused|inline|layout|aligned\\w*|call)|must_check|read_mostly|ro_after_init|cdecl|printf|noreturn|visible)$',
    '^(?:asmlinkage|noinline|notrace|noinstr)$',
  ].join('|'),
);

export function looksLikeMacro(name: string): boolean {
  return MACRO_SPELLING.test(name);
}

/** Such as `LIB_API` or `__init`. */
export function looksLikeModifier(name: string): boolean {
  return MODIFIER_SPELLING.test(name);
}

/** Such as `list_for_each`. */
export function looksLikeLoop(name: string): boolean {
  return /for_?each|_each_|iterate/i.test(name);
}
