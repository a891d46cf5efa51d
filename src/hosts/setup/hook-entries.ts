// Our handlers among a host's hooks. They are updated where they stand, since Codex ties trust to the position.
import { isRecord } from '../../model/collections.ts';
import { type KeyPath, type Settings, valueAt } from '../files/settings.ts';
import type { HookEvents } from '../host.ts';
import { isOurHookCommand } from '../launch.ts';
import { assign } from './server-entry.ts';

export interface WantedHooks {
  events: HookEvents;
  layout: 'grouped' | 'flat';
  handler: Record<string, unknown> & { command: string };
}

export interface FoundHandler {
  event: string;
  command: string;
  matcher: unknown;
  path: KeyPath;
  /** The item of the event's list, if that holds nothing of the user's. */
  item: KeyPath | undefined;
}

export function ourHandlers(settings: Settings, at: KeyPath): FoundHandler[] {
  const events = settings.get(at);
  return Object.entries(isRecord(events) ? events : {}).flatMap(([event, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item: unknown, index) => {
      const group = valueAt(item, ['hooks']);
      const routes: KeyPath[] = Array.isArray(group) ? group.map((_, position) => ['hooks', position]) : [[]];
      return routes.flatMap((route) => {
        const command = valueAt(item, [...route, 'command']);
        if (!isOurHookCommand(command)) return [];
        const own = [...at, event, index];
        const matcher = valueAt(item, ['matcher']) ?? '';
        return { event, command, matcher, path: [...own, ...route], item: routes.length === 1 ? own : undefined };
      });
    }),
  );
}

export function putHooks(settings: Settings, at: KeyPath, { events, layout, handler }: WantedHooks): void {
  removeHandlers(settings, at, (found, all) => {
    const isFirst = all.find(({ event }) => event === found.event) === found;
    const fits = found.item ? Object.hasOwn(events, found.event) : found.matcher === events[found.event];
    return !isFirst || !fits;
  });
  for (const [event, matcher] of Object.entries(events)) {
    const found = ourHandlers(settings, at).find((each) => each.event === event);
    if (found) {
      assign(settings, [...found.path, 'command'], handler.command);
      if (found.item) assign(settings, [...found.item, 'matcher'], matcher || undefined);
      continue;
    }
    const items = settings.get([...at, event]);
    const item = { ...(matcher && { matcher }), ...(layout === 'grouped' ? { hooks: [handler] } : handler) };
    settings.set([...at, event, Array.isArray(items) ? items.length : 0], item);
  }
}

export function removeHandlers(
  settings: Settings,
  at: KeyPath,
  isUnwanted: (found: FoundHandler, all: FoundHandler[]) => boolean = () => true,
): void {
  for (;;) {
    const all = ourHandlers(settings, at);
    const unwanted = all.findLast((found) => isUnwanted(found, all));
    if (!unwanted) return;
    settings.remove(unwanted.item ?? unwanted.path);
  }
}
