// Errors over HTTP: each code's status, and the usual shape for one that no tool was reached for.
import type { ErrorCode } from '../../model/errors.ts';
import { bareEnvelope } from '../../tools/runtime/bare-envelope.ts';

export const STATUS_OF: Record<ErrorCode, number> = {
  invalid_argument: 400,
  invalid_query: 400,
  unauthorized: 401,
  forbidden: 403,
  outside_project: 403,
  not_found: 404,
  refused: 409,
  limit_exceeded: 422,
  internal: 500,
  cancelled: 503,
  timeout: 504,
  storage: 507,
};

export interface Rejection {
  code: ErrorCode;
  message: string;
  details?: Record<string, unknown>;
  /** Where HTTP has a closer one than the code's own. */
  status?: number;
  headers?: Record<string, string>;
}

export interface JsonReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export const JSON_TYPE = 'application/json; charset=utf-8';

export function rejectionReply(rejection: Rejection, requestId: string, capabilities: string[]): JsonReply {
  const { code, message, details = {}, status = STATUS_OF[code], headers } = rejection;
  return {
    status,
    headers: { 'content-type': JSON_TYPE, ...headers },
    body: JSON.stringify({ error: { code, message, details }, _meta: bareEnvelope(requestId, capabilities) }),
  };
}

export function wrongMethod(path: string, allowed: string[]): Rejection {
  const allow = allowed.join(', ');
  return { code: 'invalid_argument', status: 405, message: `${path} takes only ${allow}.`, headers: { allow } };
}
