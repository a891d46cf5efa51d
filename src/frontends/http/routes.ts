// The routes that need the engine. The listener has already applied the guards and limits to what arrives here.
import { Hono } from 'hono';
import { didYouMean, quote } from '../../model/text.ts';
import { findTool } from '../../tools/registry.ts';
import { mountDashboard } from '../dashboard/routes.ts';
import { describeService } from './description.ts';
import { wrongMethod } from './errors.ts';
import { McpEndpoint } from './mcp.ts';
import { openApiDocument } from './openapi.ts';
import { callTool } from './rest.ts';
import type { Service } from './service.ts';

/** A route added here needs the key, except a GET of `/` or `/assets/<file>`, which are for static files. */
export function createRoutes(service: Service): Hono {
  const app = new Hono();
  const mcp = new McpEndpoint(service);
  app.all('/mcp', ({ req }) => mcp.answer(req.raw));
  mountDashboard(app);
  app.get('/v1/capabilities', (context) => context.json(describeService(service)));
  app.get('/v1/openapi.json', (context) => context.json(openApiDocument(service)));
  app.all('/v1/:name', (context) => {
    const { raw: request, path, method } = context.req;
    const name = context.req.param('name');
    const named = findTool(name);
    const tool = service.tools.find((each) => each === named);
    if (tool && method === 'POST') return callTool(service, tool, request);
    if (tool) return service.reject(request, wrongMethod(path, name === 'health' ? ['GET', 'POST'] : ['POST']));
    if (name === 'capabilities' || name === 'openapi.json') return service.reject(request, wrongMethod(path, ['GET']));
    const advice = didYouMean(
      name,
      service.tools.map((each) => each.name),
    );
    const message = `There is no tool ${quote(name)}.${advice} /v1/capabilities lists them.`;
    return service.reject(request, { code: 'not_found', message });
  });
  app.notFound(({ req }) =>
    service.reject(req.raw, {
      code: 'not_found',
      message: `Nothing is served at ${quote(req.path)}. /v1/openapi.json lists the routes.`,
    }),
  );
  // The relay answers in the usual shape, where Hono would answer in plain text.
  app.onError((error) => Promise.reject(error));
  return app;
}
