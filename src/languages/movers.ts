import type { MoverEntry } from '../model/moving.ts';

export const MOVERS: readonly MoverEntry[] = [
  {
    languages: ['typescript', 'javascript', 'vue', 'svelte', 'astro'],
    importsAssets: true,
    load: async () => (await import('./typescript/move/mover.ts')).mover,
  },
  { languages: ['python'], load: async () => (await import('./python/move/mover.ts')).loadMover() },
  { languages: ['rust'], importsAssets: true, load: async () => (await import('./rust/move/mover.ts')).mover },
  { languages: ['go'], importsAssets: true, load: async () => (await import('./go/move/mover.ts')).loadMover() },
  { languages: ['java'], load: async () => (await import('./java/move/mover.ts')).loadMover() },
  {
    languages: ['c', 'cpp'],
    importsAssets: true,
    leavesErrors: true,
    load: async () => (await import('./c/move/mover.ts')).mover,
  },
];
