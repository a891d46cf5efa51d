import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { expectMove, refusalOfMove } from '../support/moves.ts';
import { needs } from '../support/programs.ts';
import { project } from '../support/project.ts';

test('redirects a constant that is read through an alias which is still needed', async (context) => {
  const made = await expectMove(
    {
      'shop/__init__.py': '',
      'shop/tax.py': 'RATE = 2\n\n\ndef levy(n):\n    return n\n',
      'shop/rates.py': 'OTHER = 1\n',
      'client.py': 'import shop.tax as t\n\nprint(t.levy(t.RATE))\n',
    },
    { symbol: 'RATE', to: 'shop/rates.py' },
    {
      'shop/tax.py': 'def levy(n):\n    return n\n',
      'shop/rates.py': 'OTHER = 1\n\nRATE = 2\n',
      'client.py': 'import shop.tax as t\nimport shop.rates as rates\n\nprint(t.levy(rates.RATE))\n',
    },
  );
  needs(context, 'python3');
  expect(execFileSync('python3', ['-B', 'client.py'], { cwd: made.root, encoding: 'utf8' }).trim()).toBe('2');
});

test('brings imports and `__all__`, and updates every kind of importer', async () => {
  await expectMove(
    {
      'p/__init__.py': 'from .a import f, g\n',
      'p/u.py': 'class U:\n    pass\n',
      'p/a.py': `from __future__ import annotations\n\nimport functools\nimport os\nfrom typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from .u import U\n\n__all__ = ["f", "g"]\n\n\n# Why.\n@functools.cache\ndef f(u: U):\n    return g(), os.sep\n\n\ndef g():\n    return os.sep\n`,
      'local.py': 'def run():\n    from p.a import f as h\n    return h\n',
      'plain.py': 'import p.a\n\nprint(p.a.f)\n',
      'star.py': 'from p.a import *\n\nprint(f, g)\n',
    },
    { symbol: 'f', to: 'p/sub/b.py' },
    {
      'p/__init__.py': 'from .a import g\nfrom .sub.b import f\n',
      'p/a.py': `from __future__ import annotations\n\nimport os\nfrom typing import TYPE_CHECKING\n\n__all__ = ["g"]\n\n\ndef g():\n    return os.sep\n`,
      'p/sub/__init__.py': '',
      'p/sub/b.py': `from __future__ import annotations\n\nimport functools\nimport os\nfrom typing import TYPE_CHECKING\n\nfrom ..a import g\n\nif TYPE_CHECKING:\n    from ..u import U\n\n\n__all__ = ["f"]\n\n\n# Why.\n@functools.cache\ndef f(u: U):\n    return g(), os.sep\n`,
      'local.py': 'def run():\n    from p.sub.b import f as h\n    return h\n',
      'plain.py': 'import p.sub.b\n\nprint(p.sub.b.f)\n',
      'star.py': 'from p.a import *\nfrom p.sub.b import f\n\nprint(f, g)\n',
    },
  );
});

test('moves a module', async () => {
  await expectMove(
    {
      'p/__init__.py': '',
      'p/q/__init__.py': '',
      'p/u.py': 'N = 1\n',
      'p/a.py': 'from . import u\nfrom .u import N\n\nX = N + u.N\n',
      'main.py': 'import p.a\nfrom p import a, u\nfrom p.a import X\n\nprint(p.a.X, a.X, u.N, X)\n',
    },
    { from: 'p/a.py', to: 'p/q/b.py' },
    {
      'p/q/b.py': 'from .. import u\nfrom ..u import N\n\nX = N + u.N\n',
      'main.py':
        'import p.q.b\nfrom p import u\nfrom p.q import b as a\nfrom p.q.b import X\n\nprint(p.q.b.X, a.X, u.N, X)\n',
    },
  );
});

test.each([
  ['import_cycle', 'def g():\n    return 1\n\n\ndef x():\n    return g()\n\n\ny = x()\n'],
  ['import_cycle', 'def g():\n    pass\n\n\ndef x():\n    g()\n\n\nif __name__ == "__main__":\n    x()\n'],
  ['import_cycle', 'class A:\n    pass\n\n\nclass x(A):\n    pass\n\n\nclass B(x):\n    pass\n'],
  ['import_cycle', 'n = 0\n\n\ndef x():\n    global n\n    n += 1\n'],
  ['import_cycle', 'x = 0\n\n\ndef bump():\n    global x\n    x += 1\n'],
  ['not_movable', 'x = {}\ny = 2\nx[1] = y\n'],
  ['not_movable', 'x, y = 1, 2\n'],
])('refuses with %s: %j', async (reason, source) => {
  expect(await refusalOfMove({ 'a.py': source, 'c.py': 'from a import x\n' }, { symbol: 'x', to: 'b.py' })).toBe(
    reason,
  );
});

const imports = (made, ...names: string[]) =>
  names.map((name) => execFileSync('python3', ['-B', '-c', `import ${name}`], { cwd: made.root, encoding: 'utf8' }));

describe('an import cycle', () => {
  test('is avoided by an import within the function', async (context) => {
    const made = await expectMove(
      { 'a.py': 'def g():\n    """Doc."""\n    # Why.\n    return x\n\n\ndef x():\n    return g()\n' },
      { symbol: 'x', to: 'b.py' },
      {
        'a.py': 'from b import x\n\n\ndef g():\n    """Doc."""\n    # Why.\n    return x\n',
        'b.py': 'def x():\n    from a import g\n\n    return g()\n',
      },
    );
    needs(context, 'python3');
    imports(made, 'a; a.g()()', 'b; b.x()');
  });

  test('is avoided in the old file when the moved class needs its base there', async (context) => {
    const made = await expectMove(
      {
        'a.py':
          'class Base:\n    def make(self):\n        """Doc."""\n        # Why.\n        return X()\n\n\nclass X(Base):\n    pass\n',
      },
      { symbol: 'X', to: 'b.py' },
      {
        'a.py':
          'class Base:\n    def make(self):\n        """Doc."""\n        from b import X\n\n        # Why.\n        return X()\n',
        'b.py': 'from a import Base\n\n\nclass X(Base):\n    pass\n',
      },
    );
    needs(context, 'python3');
    imports(made, 'a; a.Base().make()', 'b');
  });

  test("that a package's own order already survives is kept in that order", async (context) => {
    const made = await expectMove(
      {
        'p/__init__.py': 'from .a import x\nfrom . import user\n',
        'p/a.py': 'def x():\n    return 1\n',
        'p/user.py': 'import p\n\nY = p.x()\n',
      },
      { symbol: 'x', to: 'p/__init__.py' },
      { 'p/__init__.py': 'def x():\n    return 1\n\n\nfrom . import user\n' },
    );
    needs(context, 'python3');
    imports(made, 'p.user');
  });

  test('is avoided in an importer that the target imports', async () => {
    await expectMove(
      {
        'a.py': 'X = 1\n',
        'b.py': 'from user import run\n',
        'user.py': 'from a import X\n\n\ndef run():\n    return X\n',
      },
      { symbol: 'X', to: 'b.py' },
      { 'b.py': 'from user import run\n\nX = 1\n', 'user.py': 'def run():\n    from b import X\n\n    return X\n' },
    );
  });

  test('that a moved file would close is refused', async () => {
    const files = {
      'p/__init__.py': 'from main import N\n',
      'a.py': 'X = 1\n',
      'main.py': 'from a import X\n\nN = X\n',
    };
    expect(await refusalOfMove(files, { from: 'a.py', to: 'p/a.py' })).toBe('import_cycle');
  });
});

test('takes the statements that set a symbol up', async () => {
  await expectMove(
    { 'a.py': 'def x():\n    pass\n\n\nx.table = {}\n\ny = 1\n\nx.__doc__ = "Doc."\n', 'c.py': 'from a import x\n' },
    { symbol: 'x', to: 'b.py' },
    { 'a.py': 'y = 1\n', 'b.py': 'def x():\n    pass\n\n\nx.table = {}\n\n\nx.__doc__ = "Doc."\n' },
  );
});

test('errors that an unresolved name had hidden are not held against a move', async () => {
  const files = {
    'p/__init__.py': '',
    'p/q/__init__.py': '',
    'p/jar.py': 'def take() -> int:\n    return 1\n',
    'use.py': 'import p\n\n\ndef run():\n    got = p.jar.take()\n    return got.nothing\n',
  };
  const result = await project(files).call('move_file', { from: 'p/jar.py', to: 'p/q/jar.py' });
  expect(result.summary).toContain('had hidden 1 older one');
});

test('moves a package with its stubs', async (context) => {
  const made = await expectMove(
    {
      'app/__init__.py': '',
      'app/conf.py': 'N = 1\n',
      'app/core/__init__.py': 'from .money import add\n',
      'app/core/money.py': 'from ..conf import N\n\n\ndef add(a):\n    return a + N\n',
      'app/core/money.pyi': 'def add(a: int) -> int: ...\n',
      'main.py': 'import app.core.money\nfrom app import core\n\nprint(app.core.money.add(1), core.add(1))\n',
    },
    { from: 'app/core', to: 'app/x/kernel' },
    {
      'app/x/kernel/money.py': 'from ...conf import N\n\n\ndef add(a):\n    return a + N\n',
      'app/x/kernel/money.pyi': 'def add(a: int) -> int: ...\n',
    },
  );
  needs(context, 'python3');
  expect(imports(made, 'main')[0].trim()).toBe('2 2');
});

test('a module whose names are searched as the code runs makes the result partial', async () => {
  const made = project({
    'a.py': 'def x():\n    pass\n',
    'run.py': 'import a\n\n\ndef run(verb):\n    getattr(a, verb)()\n',
  });
  const result = await made.call('move_symbol', { symbol: 'x', to: 'b.py' });
  expect(result.manual_steps).toEqual([expect.stringContaining('Check run.py')]);
});

test.for([
  ['a framework', 'import flask\napp = flask.Flask("a")\n@app.route("/")', 'partial'],
  ['the project', 'ALL = []\ndef keep(f):\n    ALL.append(f)\n    return f\n@keep', 'partial'],
  ['nothing', 'def wrap(f):\n    return lambda: f()\n@wrap', 'applied'],
])('moving a function that %s registers as it loads', async ([, head, status]) => {
  const made = project({ 'a.py': `${head}\ndef view():\n    pass\n` });
  const result = await made.call('move_symbol', { symbol: 'view', to: 'b.py' });
  expect(result.status).toBe(status);
  expect(result.manual_steps ?? []).toEqual(status === 'partial' ? [expect.stringContaining('Import b.py')] : []);
});

test('makes room for a name that the target imports, and for a built-in that it hides', async () => {
  await expectMove(
    {
      'a.py': 'def join(x):\n    return max(x)\n',
      'b.py': 'from os.path import join\n\n\ndef max():\n    return join("a")\n',
    },
    { symbol: 'join', to: 'b.py' },
    {
      'b.py':
        'from os.path import join as join2\nfrom builtins import max as max2\n\n\ndef max():\n    return join2("a")\n\n\ndef join(x):\n    return max2(x)\n',
    },
  );
});

test("a symbol takes its stub's declaration along", async () => {
  await expectMove(
    {
      'a.py': 'def x():\n    pass\n\n\ny = 1\n',
      'a.pyi': 'from typing import Any\n\ndef x() -> Any: ...\n\ny: int\n',
      'c.py': 'from a import x\nx()\n',
    },
    { symbol: 'a.py::x', to: 'b.py' },
    {
      'a.pyi': 'y: int\n',
      'b.pyi': 'from typing import Any\n\n\ndef x() -> Any: ...\n',
      'c.py': 'from b import x\nx()\n',
    },
  );
});

test("code that reads its module's name makes the result partial", async () => {
  const result = await project({ 'a.py': 'def x():\n    return __name__\n' }).call('move_symbol', {
    symbol: 'x',
    to: 'b.py',
  });
  expect(result.manual_steps).toEqual([expect.stringContaining('__name__')]);
});

test('a new import does not enter a cycle by another module than before', async (context) => {
  const made = await expectMove(
    {
      'a.py': 'def x():\n    return 1\n',
      'first.py': 'import second\n\nsize = second.SIZE\n',
      'second.py': 'import first\n\nSIZE = 2\n',
      'p/__init__.py': 'from a import x\nimport first\n',
    },
    { symbol: 'x', to: 'second.py' },
    { 'p/__init__.py': 'import first\nfrom second import x\n' },
  );
  needs(context, 'python3');
  execFileSync('python3', ['-B', '-c', 'import p; p.x()'], { cwd: made.root });
});

test.for([
  ['>>> x(N)', '', 'Import N in'],
  ['', '>>> x(1)', 'Import x in'],
  ['', '>>> from a import x', 'takes x from a.py'],
  ['>>> N = 2\n    >>> x(N)', '>>> "x"', undefined],
])('doctests %j and %j leave the step %s', async ([moved, left, step]) => {
  const made = project({ 'a.py': `"""\n${left}\n"""\nN = 1\ndef x(n):\n    """\n    ${moved}\n    """\n` });
  const result = await made.call('move_symbol', { symbol: 'x', to: 'b.py' });
  expect(result.status).toBe(step ? 'partial' : 'applied');
  if (step) expect(result.manual_steps).toEqual([expect.stringContaining(step)]);
});
