import type { EngineEvent } from '../../../tools/runtime/events.ts';

interface ProjectState {
  root: string;
  status: 'indexing' | 'ready' | 'failed';
  message?: string;
}

/** Whether each root has been indexed since the start. A later update does not make it unready: calls wait for one. */
export class Readiness {
  readonly projects: ProjectState[];

  constructor(roots: readonly string[]) {
    this.projects = roots.map((root) => ({ root, status: 'indexing' }));
  }

  /** One broken project must not take the others out of service. */
  get status(): ProjectState['status'] {
    const statuses = this.projects.map(({ status }) => status);
    return statuses.includes('indexing') ? 'indexing' : statuses.includes('ready') ? 'ready' : 'failed';
  }

  note(event: EngineEvent): void {
    if (event.type !== 'index' || event.status === 'running') return;
    const project = this.projects.find(({ root }) => root === event.project);
    if (!project) return;
    project.status = event.status === 'current' ? 'ready' : 'failed';
    project.message = event.status === 'failed' ? event.message : undefined;
  }
}
