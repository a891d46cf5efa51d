// The HTTP server's limits. docs/http.md states them.

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** Requests that the engine works on at once, and how many more may wait for a turn. */
export const MAX_RUNNING = 32;
export const MAX_WAITING = 224;
export const MAX_EVENT_STREAMS = 64;
export const MAX_CONNECTIONS = 1_024;
/** For a request's headers and body to arrive. Its answer may take longer. */
export const REQUEST_TIMEOUT_MS = 30_000;
/** Requests a second from one address. All local programs share one, so loopback gets more. */
export const DEFAULT_RATE = { loopback: 2_000, remote: 100 };
/** How long calls get to finish at shutdown. Under the 30 s after which Kubernetes kills a process. */
export const DEFAULT_DRAIN_SECONDS = 25;
/** Named clients whose edits and credited files are remembered. */
export const MAX_SESSIONS = 256;
