// The parts that the hook's texts share.
import { clip } from '../../model/text.ts';
import { ownTokens } from './estimate.ts';

export interface Step {
  tool: string;
  args: Record<string, string | undefined>;
  why: string;
}

/** Ends the text with a line like a tool's own. `baseline` is what the text stands in for, in tokens. */
export function withMeta(body: string, step: Step, baseline?: number): string {
  const sealed = (used: number): string => {
    const saved = baseline === undefined ? undefined : baseline - used;
    const meta = { tokens_used: used, tokens_saved: saved, estimated: true, next_steps: [step] };
    return `${body}\n_meta ${JSON.stringify(meta)}`;
  };
  return sealed(ownTokens(sealed(ownTokens(body))));
}

/** Text from the repository must not start a line of its own, where it could pass for the hook's. */
export function oneLine(text: string, length = 300): string {
  return clip(text.replace(/[^!-~\u00a1-\u2027\u202f-\uffff]+/g, ' ').trim(), length);
}

export function span({ startLine, endLine }: { startLine: number; endLine: number }): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;
}

/** The last two parts of a qualified name. */
export function withOwner(qualifiedName: string): string {
  return qualifiedName.split('.').slice(-2).join('.');
}
