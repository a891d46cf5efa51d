import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type * as z from 'zod/mini';
import type { DescriptionShape } from '../../http/description.ts';
import { type ApiError, rememberKey, request, Scope } from './api.ts';
import { Header } from './parts/header.tsx';
import { useRoute } from './route.ts';
import { MapView } from './views/map.tsx';
import { OverviewView } from './views/overview.tsx';
import { SymbolsView } from './views/symbols.tsx';

type Description = z.infer<typeof DescriptionShape>;

function App(): JSX.Element {
  const route = useRoute();
  const [visit, setVisit] = useState(0);
  const [server, setServer] = useState<{ description?: Description; error?: ApiError }>({});
  const revisit = (): void => setVisit((visits) => visits + 1);
  useEffect(() => {
    addEventListener('focus', revisit);
    return () => removeEventListener('focus', revisit);
  }, []);
  useEffect(() => {
    request<Description>('capabilities').then(
      (description) => setServer({ description }),
      (error: ApiError) => setServer({ error }),
    );
  }, [visit]);
  const projects = server.description?.projects ?? [];
  const project = projects.find(({ root }) => root === route.project) ?? projects[0];
  const view = route.view === 'map' || route.view === 'symbols' ? route.view : 'overview';
  return (
    <>
      <Header view={view} projects={projects} project={project} />
      <main tabIndex={-1} key={project?.root}>
        {server.error?.code === 'unauthorized' ? (
          <KeyForm isWrong={server.error.message.includes('wrong')} onSaved={revisit} />
        ) : (
          server.error && (
            <p class="problem" role="alert">
              {server.error.message}
            </p>
          )
        )}
        {project && (
          <Scope.Provider value={{ project: project.root, visit }}>
            {view === 'overview' && <OverviewView />}
            {view === 'map' && <MapView directory={route.directory ?? '.'} />}
            {view === 'symbols' && <SymbolsView query={route.query ?? ''} symbol={route.symbol} />}
          </Scope.Provider>
        )}
      </main>
    </>
  );
}

function KeyForm({ isWrong, onSaved }: { isWrong: boolean; onSaved(): void }): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    rememberKey(String(new FormData(event.currentTarget as HTMLFormElement).get('key')).trim());
    onSaved();
  };
  return (
    <form class="panel key" onSubmit={submit}>
      <h1>This server needs its key</h1>
      <label for="key">The value of SEXTANT_HTTP_KEY. It is kept only until this tab closes.</label>
      <input id="key" name="key" type="password" pattern="\s*[!-~]+\s*" required />
      <button type="submit">Continue</button>
      {isWrong && (
        <p class="problem" role="alert">
          That key is wrong.
        </p>
      )}
    </form>
  );
}

render(<App />, document.body);
