import { ciRunsScript } from '../ci.ts';
import { type Ecosystem, everything, type Package, sharing } from '../ecosystem.ts';
import { listAt, tableAt, textAt, valueAt } from '../manifest.ts';
import { namedScripts } from '../script-names.ts';
import { bodiesOf, type Rule } from './rules.ts';

export const taskfile: Ecosystem = {
  name: 'task',
  manifests: ['Taskfile.yml', 'taskfile.yml', 'Taskfile.yaml', 'taskfile.yaml', 'Taskfile.dist.yml'],
  describe(folder, manifest): Package {
    const tasks = tableAt(folder.data(manifest), 'tasks');
    const bodies = bodiesOf(Object.entries(tasks).map(([name, task]) => ruleOf(name, task)));
    const callable = Object.entries(bodies).filter(([name]) => valueAt(tasks, name, 'internal') !== true);
    const { recipes, scripts } = namedScripts(folder, Object.fromEntries(callable), (name) => ['task', name]);
    // Few machines have Task, so a task that CI does not run gives way to the folder's own build tool.
    const ranked = recipes.map((recipe) =>
      ciRunsScript(folder, 'task', recipe.command[1] ?? '') ? recipe : { ...recipe, script: undefined },
    );
    return { toolchain: 'task', scripts, recipes: sharing({ covers: everything }, ranked) };
  },
};

/** A task is one command, a list of them, or a table. A command is text, or a table that may call another task. */
function ruleOf(name: string, task: unknown): Rule {
  const commands = [...listAt(task), ...listAt(task, 'cmds')];
  return {
    name,
    needs: [
      ...listAt(task, 'deps').flatMap((each) => textAt(each) ?? textAt(each, 'task') ?? []),
      ...commands.flatMap((each) => textAt(each, 'task') ?? []),
    ],
    body: commands.flatMap((each) => textAt(each) ?? textAt(each, 'cmd') ?? []).join('\n'),
  };
}
