// Standard traits that break a method call just by coming into scope. With both `Debug` and `Display` there,
// `x.fmt(f)` is ambiguous, and `Borrow` takes `.borrow()` away from an `Rc<RefCell<_>>`.
import { sidesOfImpl } from './headers.ts';
import type { MemberUse } from './model.ts';
import { traitsAround } from './needs.ts';
import type { Resolver } from './resolver.ts';
import { isStandard, standardMethods } from './standard.ts';

const CONTESTED = /^(?:fmt|borrow|borrow_mut)$/;

export class RivalTraits {
  private readonly before: [MemberUse, string[]][];

  constructor(
    private readonly resolver: Resolver,
    members: readonly MemberUse[],
  ) {
    const calls = members.filter(({ form, name }) => form === 'call' && CONTESTED.test(name));
    this.before = calls.map((call) => [call, this.offering(call)]);
  }

  /** The calls that a trait offers a method to which did not before. */
  contested(): { call: MemberUse; trait: string }[] {
    return this.before.flatMap(([call, old]) => {
      const trait = this.offering(call).find((each) => !old.includes(each));
      return trait === undefined || (call.name === 'fmt' && old.length === 0) ? [] : { call, trait };
    });
  }

  private offering({ scope, name, holder }: MemberUse): string[] {
    const own = holder?.owner?.kind === 'impl' ? sidesOfImpl(holder.owner.tokens).trait.at(-1)?.text : undefined;
    const imported = traitsAround(this.resolver, scope).flatMap(({ item }) => {
      const methods = isStandard(item) ? standardMethods(item.name.split('::')) : undefined;
      return methods !== 'unlisted' && methods?.has(name) ? item.name.split('::').slice(-1) : [];
    });
    return own === undefined ? imported : [own, ...imported];
  }
}
