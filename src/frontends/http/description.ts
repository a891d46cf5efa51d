// `/v1/capabilities`: what this server, as it was started, will do.
import { basename } from 'node:path';
import * as z from 'zod/mini';
import { buildInfo } from '../../model/assets.ts';
import type { Tool } from '../../tools/kit/tool.ts';
import { MAX_BODY_BYTES, MAX_EVENT_STREAMS, MAX_RUNNING, MAX_WAITING } from './limits.ts';
import type { Service } from './service.ts';

export const DescriptionShape = z.object({
  version: z.string(),
  capabilities: z.array(z.string()),
  read_only: z.boolean(),
  /** The first is the default. */
  projects: z.array(z.object({ name: z.string(), root: z.string() })),
  tools: z.array(
    z.object({
      name: z.string(),
      tier: z.enum(['lite', 'standard', 'heavy']),
      effect: z.enum(['reads', 'writes', 'runs']),
      idempotent: z.boolean(),
    }),
  ),
  limits: z.object({
    body_bytes: z.number(),
    requests_per_second: z.number(),
    running: z.number(),
    waiting: z.number(),
    event_streams: z.number(),
  }),
});

export function isIdempotent({ effect }: Tool): boolean {
  return effect === 'reads';
}

export function describeService({ settings, capabilities, tools }: Service): z.infer<typeof DescriptionShape> {
  return {
    version: buildInfo().version,
    capabilities,
    read_only: !settings.allowWrite,
    projects: settings.roots.map((root) => ({ name: basename(root), root })),
    tools: tools.map((tool) => ({
      name: tool.name,
      tier: tool.tier,
      effect: tool.effect,
      idempotent: isIdempotent(tool),
    })),
    limits: {
      body_bytes: MAX_BODY_BYTES,
      requests_per_second: settings.rateLimit,
      running: MAX_RUNNING,
      waiting: MAX_WAITING,
      event_streams: MAX_EVENT_STREAMS,
    },
  };
}
