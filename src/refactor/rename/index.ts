// Loaded on the first rename.

export { conformersIn } from './conformers.ts';
export { leftoversOf } from './leftovers.ts';
export { planLocalRename } from './local-rename.ts';
export { locate } from './locate.ts';
export { filesNamingBoth } from './mentions.ts';
export { planModuleRename } from './module-rename.ts';
export { fillPlan } from './outcome.ts';
export { planSymbolRename } from './symbol-rename.ts';
