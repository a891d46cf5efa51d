/** opencode's hooks are JavaScript. This plugin hands each event to the same program that other hosts run. */
export function opencodePlugin(command: string[]): string {
  return `import { execFile } from 'node:child_process';

const [program, ...words] = ${JSON.stringify(command)};

// Any failure gives an empty reply, so the call proceeds.
function ask(message) {
  return new Promise((resolve, reject) => {
    const options = { timeout: 5000, killSignal: 'SIGKILL', windowsHide: true };
    const child = execFile(program, words, options, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    child.stdin.on('error', () => {}).end(JSON.stringify({ host: 'opencode', ...message }));
  })
    .then((stdout) => JSON.parse(stdout) ?? {})
    .catch(() => ({}));
}

export const Sextant = async ({ directory: cwd }) => {
  const guides = new Map();
  return {
    'tool.execute.before': async ({ tool, sessionID }, { args }) => {
      if (tool !== 'write' && tool !== 'bash') return;
      const { deny } = await ask({ event: 'before', session_id: sessionID, cwd, tool, args });
      if (deny) throw new Error(deny);
    },
    'tool.execute.after': async ({ tool, sessionID, args }, result) => {
      if (!/^(read|grep|bash|sextant_.*)$/.test(tool)) return;
      const reply = await ask({ event: 'after', session_id: sessionID, cwd, tool, args, output: result?.output });
      if (typeof result?.output !== 'string') return;
      if (reply.output) result.output = reply.output;
      if (reply.context) result.output += '\\n\\n' + reply.context;
    },
    'experimental.chat.system.transform': async ({ sessionID }, { system }) => {
      if (!sessionID) return;
      if (!guides.has(sessionID)) guides.set(sessionID, ask({ event: 'start', session_id: sessionID, cwd }));
      const { context } = await guides.get(sessionID);
      if (context) system.push(context);
      else guides.delete(sessionID);
    },
    event: async ({ event }) => {
      if (event.type !== 'session.compacted') return;
      await ask({ event: 'compacted', session_id: event.properties.sessionID, cwd });
    },
  };
};
`;
}
