import { expect, test } from 'vitest';
import { callersOf, sitesNamed } from '../../support/bindings.ts';
import { project } from '../../support/project.ts';

const JOURNAL = {
  'journal.py': 'def extend(entries):\n    """Adds them."""\n',
  'writer.py': 'import journal\ndef write():\n    journal.extend([])\n',
  'groups.py': 'def add(groups, key):\n    groups.get(key).extend([])\n    groups[key].extend([])\n',
};

test("a module's function is not called by the list method of its name", async () => {
  expect(await callersOf(JOURNAL, 'journal.py::extend#Function')).toEqual(['writer.py::write#Function']);
});

test('a static method is told from a function of its name', async () => {
  const files = { 'a.py': 'def tally(): pass\nclass Poll:\n    @staticmethod\n    def tally(): pass\nPoll.tally()\n' };
  expect(await sitesNamed(files, 'tally')).toEqual(['a.py:5 call a.py::Poll.tally#Method']);
});

test("a method that forwards to a field's method of its name is not recursive", async () => {
  const files = `
    //- kiosk.py
    class Printer:
        def emit(self): pass
    class Kiosk:
        def __init__(self, printer: Printer): self.printer = printer
        def emit(self): self.printer.emit()
  `;
  expect(await sitesNamed(files, 'emit')).toEqual(['kiosk.py:5 call kiosk.py::Printer.emit#Method']);
});

test('a function is followed under another name, as a callback and as a default', async () => {
  const files = { ...JOURNAL, 'b.py': 'from journal import extend as grow\ndef f(how=grow): map(grow, grow([]))\n' };
  const roles = ['read', 'read', 'call'];
  expect(await sitesNamed(files, 'grow')).toEqual(roles.map((role) => `b.py:2 ${role} journal.py::extend#Function`));
});

test("what a dependency's object holds is not taken to be external", async () => {
  const files = {
    'a.py': 'import flask\nfrom store import state\nflask.g.save()\nstate.user.save()\nstate.save()\n',
    'b.py': 'def save(): pass\n',
  };
  expect(await sitesNamed(files, 'save')).toEqual([
    'a.py:3 call unproven (unknown_receiver)',
    'a.py:4 call unproven (unknown_receiver)',
    'a.py:5 call external (dependency)',
  ]);
});

test('editing a docstring keeps the callers, and links that file alone', async () => {
  const repository = project(JOURNAL);
  await repository.refresh();
  const edited = { 'journal.py': 'def extend(entries):\n    """Adds them,\n    in order."""\n' };
  repository.write(edited);
  expect((await repository.refresh()).linked).toEqual(['journal.py']);
  expect(await repository.references()).toEqual(await project({ ...JOURNAL, ...edited }).references());
});

test('a UTF-16 file is linked like any other', async () => {
  const files = { ...JOURNAL, 'wide.py': Buffer.from('\uFEFFfrom journal import extend\r\nextend([])\r\n', 'utf16le') };
  expect(await callersOf(files, 'journal.py::extend#Function')).toEqual([
    'wide.py::<module>#Module',
    'writer.py::write#Function',
  ]);
});

test('the callers of an operator method are never said to be complete', async () => {
  const repository = project({ 'a.py': 'class Money:\n    def __eq__(self, other): pass\nMoney() == Money()\n' });
  const { coverage, _meta } = await repository.call('trace', {
    id: 'Money.__eq__',
    direction: 'inbound',
    precise: false,
  });
  expect(coverage.complete).toBe(false);
  expect(_meta.warnings).toEqual([expect.stringMatching(/^The language also calls `\w+\.__eq__` without naming it/)]);
});
