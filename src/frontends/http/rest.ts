// `POST /v1/<tool>`.
import { decodeText } from '../../model/encoding.ts';
import { messageOf, SextantError } from '../../model/errors.ts';
import type { Tool } from '../../tools/kit/tool.ts';
import { execute } from '../../tools/runtime/execute.ts';
import { JSON_TYPE, STATUS_OF } from './errors.ts';
import { callOptions, type Service } from './service.ts';

export async function callTool(service: Service, tool: Tool, request: Request): Promise<Response> {
  // Many clients list `text/plain` after JSON by default, so only a first choice counts.
  const wantsText = /^text\/plain\b/i.test(request.headers.get('accept') ?? '');
  const [connection, options] = [service.connectionFor(request), callOptions(request, 'rest')];
  const { json, text, error } = await execute(service.engine, connection, tool, await argumentsOf(request), options);
  return new Response(wantsText ? text : JSON.stringify(json), {
    status: error ? STATUS_OF[error.code] : 200,
    headers: { 'content-type': wantsText ? 'text/plain; charset=utf-8' : JSON_TYPE },
  });
}

/** The body is JSON whatever its declared type, so that `curl -d` works. It is decoded like a file. */
async function argumentsOf(request: Request): Promise<unknown> {
  // Ignoring `?dry_run=true` would write.
  if (new URL(request.url).search !== '')
    return new SextantError('invalid_argument', 'Arguments go in the JSON body, not in the URL.');
  const bytes = Buffer.from(await request.arrayBuffer());
  const source = decodeText(bytes)?.text ?? bytes.toString();
  try {
    return source.trim() === '' ? {} : JSON.parse(source);
  } catch (error) {
    return new SextantError('invalid_argument', `The body is not JSON: ${messageOf(error)}.`);
  }
}
