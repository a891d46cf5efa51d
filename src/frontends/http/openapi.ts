// `/v1/openapi.json`, derived from the tool registry.
import * as z from 'zod/mini';
import { buildInfo } from '../../model/assets.ts';
import type { Tool } from '../../tools/kit/tool.ts';
import { EnvelopeShape } from '../../tools/runtime/envelope.ts';
import { inputSchema, resultSchema } from '../../tools/runtime/schemas.ts';
import { DescriptionShape, isIdempotent } from './description.ts';
import { STATUS_OF } from './errors.ts';
import type { Service } from './service.ts';

type Schema = z.core.JSONSchema.BaseSchema;

const HealthShape = z.object({
  status: z.literal('ok'),
  version: z.optional(z.string()),
  uptime_s: z.optional(z.number()),
  running: z.optional(z.number()),
  waiting: z.optional(z.number()),
});

const ReadinessShape = z.object({
  status: z.enum(['ready', 'indexing', 'failed', 'draining']),
  projects: z.optional(
    z.array(
      z.object({ root: z.string(), status: z.enum(['ready', 'indexing', 'failed']), message: z.optional(z.string()) }),
    ),
  ),
});

const ErrorShape = z.object({
  error: z.object({
    code: z.enum(Object.keys(STATUS_OF)),
    message: z.string(),
    details: z.record(z.string(), z.unknown()),
  }),
});

const HEADERS = {
  'X-Request-ID': 'Echoed, if it is 1 to 128 of letters, digits and `_.:@/+=-`. Otherwise the server makes one.',
  'X-Session-ID': 'Any name for this client, which gives it its own default for `undo` and its own `tokens_saved`.',
  traceparent: "W3C Trace Context. The call's span becomes a child of it.",
};

const TEXT = { schema: { type: 'string' } };
const ERRORS = { '4XX': ref('responses', 'Error'), '5XX': ref('responses', 'Error') };

export function openApiDocument({ tools, settings: { key } }: Service): object {
  const paths: Record<string, object> = {};
  for (const tool of tools) paths[`/v1/${tool.name}`] = { post: toolOperation(tool) };
  for (const [path, get] of Object.entries(serviceOperations())) paths[path] = { ...paths[path], get };
  const parameters = Object.entries(HEADERS).map(([name, description]) => [
    name,
    { name, in: 'header', description, ...TEXT },
  ]);
  return {
    openapi: '3.1.0',
    info: {
      title: 'Sextant',
      version: buildInfo().version,
      description: 'Code intelligence and refactoring. The same tools are served over MCP at `/mcp`.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '/' }],
    security: key === undefined ? [] : [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', description: "The server's SEXTANT_HTTP_KEY." } },
      parameters: Object.fromEntries(parameters),
      responses: { Error: response('What went wrong, and what to do about it.', json(ref('schemas', 'Error'))) },
      schemas: {
        Envelope: schemaOf(EnvelopeShape),
        Error: withEnvelope(schemaOf(ErrorShape)),
        ...Object.fromEntries(tools.flatMap(toolSchemas)),
      },
    },
  };
}

function toolOperation(tool: Tool): object {
  const result = { ...json(ref('schemas', typeName(tool, 'Result'))), 'text/plain': TEXT };
  return {
    operationId: tool.name,
    tags: ['tools'],
    summary: tool.description,
    description: [tool.description, tool.details].filter(Boolean).join(' '),
    'x-complexity-tier': tool.tier,
    'x-idempotent': isIdempotent(tool),
    'x-effect': tool.effect,
    parameters: Object.keys(HEADERS).map((name) => ref('parameters', name)),
    requestBody: {
      required: inputSchema(tool, 'full').required !== undefined,
      content: json(ref('schemas', typeName(tool, 'Arguments'))),
    },
    responses: {
      200: response('The result, even an empty one. As text if `Accept` asks for that.', result),
      ...ERRORS,
    },
  };
}

function toolSchemas(tool: Tool): [string, object][] {
  return [
    [typeName(tool, 'Arguments'), inputSchema(tool, 'full')],
    [typeName(tool, 'Result'), withEnvelope(resultSchema(tool))],
  ];
}

function serviceOperations(): Record<string, object> {
  const operation = (operationId: string, summary: string, content: object, more: object = {}): object => ({
    operationId,
    tags: ['service'],
    summary,
    responses: { 200: response(summary, content), ...more, ...ERRORS },
  });
  const readiness = json(schemaOf(ReadinessShape));
  return {
    '/v1/health': { ...operation('getHealth', 'The server is up.', json(schemaOf(HealthShape))), security: [] },
    '/v1/ready': {
      ...operation('getReadiness', 'The projects are indexed.', readiness, { 503: response('Not ready.', readiness) }),
      security: [],
    },
    '/v1/capabilities': operation('getCapabilities', 'What this server will do.', json(schemaOf(DescriptionShape))),
    '/v1/metrics': operation('getMetrics', 'Metrics for Prometheus.', { 'text/plain': TEXT }),
    '/v1/events': operation('getEvents', 'Events for indexing, edits and drift.', { 'text/event-stream': TEXT }),
    '/v1/openapi.json': operation('getOpenApi', 'This document.', json({ type: 'object' })),
  };
}

function response(description: string, content: object): object {
  return { description, headers: { 'X-Request-ID': TEXT }, content };
}

function json(schema: object): object {
  return { 'application/json': { schema } };
}

function ref(section: string, name: string): { $ref: string } {
  return { $ref: `#/components/${section}/${name}` };
}

/** `read_code` has `ReadCodeResult`. */
function typeName({ name }: Tool, suffix: string): string {
  return name.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase()) + suffix;
}

function schemaOf(shape: z.ZodMiniType): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, { io: 'input' });
  return schema;
}

function withEnvelope({ $schema: _, properties, required = [], ...rest }: Schema): Schema {
  return {
    ...rest,
    properties: { ...properties, _meta: ref('schemas', 'Envelope') },
    required: [...required, '_meta'],
  };
}
