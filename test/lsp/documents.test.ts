import { expect, test } from 'vitest';
import { inOpeningOrder } from '../../src/lsp/documents.ts';

test('a header is opened before the headers and the files that include it', () => {
  const texts: Record<string, string> = {
    'a.c': '#include "x/outer.h"',
    'x/outer.h': '#include <lib/inner.h>\n#include "outer.h"',
    'lib/inner.h': '',
  };
  const order = inOpeningOrder({ opensFirst: /\.h$/ }, Object.keys(texts), (path) => texts[path]);
  expect(order).toEqual(['lib/inner.h', 'x/outer.h', 'a.c']);
});
