import { RecentCache } from '../../../model/collections.ts';
import type { Rejection } from '../errors.ts';

const MAX_ADDRESSES = 10_000;
/** A client may send this many seconds' worth at once. */
const BURST_SECONDS = 2;

/** A token bucket for each address. */
export class RateLimiter {
  private readonly buckets = new RecentCache<string, { tokens: number; at: number }>(MAX_ADDRESSES);

  constructor(private readonly perSecond: number) {}

  check(address: string, now = performance.now()): Rejection | undefined {
    const { perSecond } = this;
    const capacity = BURST_SECONDS * perSecond;
    const bucket = this.buckets.get(address, () => ({ tokens: capacity, at: now }));
    bucket.tokens = Math.min(capacity, bucket.tokens + ((now - bucket.at) / 1000) * perSecond);
    bucket.at = now;
    if (bucket.tokens >= 1) {
      bucket.tokens--;
      return undefined;
    }
    return {
      code: 'limit_exceeded',
      status: 429,
      message: `Over ${perSecond} requests a second from this address. Slow down, or start the server with a higher --rate-limit.`,
      details: { reason: 'rate', limit: perSecond },
      headers: { 'retry-after': '1' },
    };
  }
}
