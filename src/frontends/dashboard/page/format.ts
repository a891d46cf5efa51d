const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function whole(amount: number): string {
  return Math.round(amount).toLocaleString('en');
}

/** `12.3K` */
export function compact(amount: number): string {
  return COMPACT.format(amount);
}

export function counted(amount: number, noun: string): string {
  return `${whole(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Keeps the end, which is the telling part of a path or a qualified name. */
export function tail(text: string, length: number): string {
  return text.length > length ? `…${text.slice(1 - length)}` : text;
}
