// Asking the server, through the same routes as any other program.
import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';

const KEY_ITEM = 'sextant-key';
/** No model reads these answers, so the budget only has to keep the page quick. */
const MAX_TOKENS = 30_000;

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Meta {
  empty_reason: string | null;
  warnings?: string[];
  binary_drift_warning?: string;
}

export interface Asked<Result> {
  result?: Result & { _meta: Meta };
  error?: ApiError;
  isLoading: boolean;
}

/** `visit` counts returns to the tab, since the files may have changed meanwhile. */
export const Scope = createContext({ project: '', visit: 0 });

export function rememberKey(key: string): void {
  sessionStorage.setItem(KEY_ITEM, key);
}

export async function request<Result>(route: string, body?: object, signal?: AbortSignal): Promise<Result> {
  const key = sessionStorage.getItem(KEY_ITEM);
  const headers = {
    'x-sextant-client': 'dashboard',
    'x-session-id': 'dashboard',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const sent = fetch(`v1/${route}`, { headers, signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
  const json = await sent
    .then((response) => response.json())
    .catch(() => {
      throw new ApiError('unreachable', 'The server does not answer. Start it again with "sextant web".');
    });
  if (json.error) throw new ApiError(json.error.code, json.error.message);
  return json;
}

/** Calls a tool on the chosen project, again whenever the arguments change. The last result stays up meanwhile. */
export function useTool<Result>(tool: string, args: object | undefined): Asked<Result> {
  const { project, visit } = useContext(Scope);
  const body = args && { project, max_tokens: MAX_TOKENS, ...args };
  const question = JSON.stringify([tool, body]);
  const [state, setState] = useState<Omit<Asked<Result>, 'isLoading'> & { question?: string }>({});
  useEffect(() => {
    if (!body) return;
    const abort = new AbortController();
    const ask = async (): Promise<void> => {
      const result = await request<Result & { _meta: Meta }>(tool, body, abort.signal);
      // The server has already waited a while for the first index, and will again.
      if (result._meta.empty_reason === 'stale_index') return ask();
      setState({ question, result });
    };
    ask().catch((error: ApiError) => abort.signal.aborted || setState({ question, error }));
    return () => abort.abort();
  }, [question, visit]);
  return body ? { ...state, isLoading: state.question !== question } : { isLoading: false };
}
