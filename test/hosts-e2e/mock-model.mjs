// A scripted model behind the three APIs that the hosts speak. A step is a tool call; one with no name, or none, says "done".
import { createServer } from 'node:http';

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

function anthropic(step, id, { model }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = step
    ? [
        { type: 'tool_use', id: `toolu_${id}`, name: step.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(step.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'done' },
      ];
  return named([
    {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: step ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]);
}

function openai(step, id) {
  const call = { call_id: `call_${id}`, name: step?.name, namespace: step?.namespace };
  let item = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] };
  if (typeof step?.input === 'string') item = { type: 'custom_tool_call', ...call, input: step.input };
  else if (step) item = { type: 'function_call', ...call, arguments: JSON.stringify(step.input) };
  return named([
    { type: 'response.created', response: { id: `resp_${id}` } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${id}` } },
  ]);
}

function google(step) {
  const part = step ? { functionCall: { name: step.name, args: step.input } } : { text: 'done' };
  return `data: ${JSON.stringify({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] })}\n\n`;
}

const APIS = [
  [/\/messages$/, anthropic],
  [/\/responses$/, openai],
  [/:streamGenerateContent$/, google],
];

/** Hosts also ask for titles and summaries. Only a request that offers tools is a turn of the conversation. */
function isTurn(body) {
  return body.tools?.length > 0 || body.input?.some?.(({ type }) => type === 'additional_tools');
}

const MOST_TURNS = 60;

/**
 * `turns` fills with each request and the label of the step whose result it brings. A step with `until` is repeated
 * until that text arrives, since a host does not wait long for a server on a busy machine.
 */
export async function startMockModel(steps, port) {
  const turns = [];
  let served = 0;
  let current;
  const advance = (body) => {
    turns.push({ after: current?.label, body });
    const isWaiting = current?.until && !JSON.stringify(body).includes(current.until) && turns.length < MOST_TURNS;
    if (!isWaiting) current = steps.shift();
    return current?.name ? current : undefined;
  };
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const [, reply] = APIS.find(([path]) => path.test(request.url.split('?')[0])) ?? [];
    if (!reply || request.method !== 'POST') return response.writeHead(404).end();
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const step = isTurn(body) ? advance(body) : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply(step, ++served, body));
  });
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  return { turns, close: () => server.close().closeAllConnections() };
}
