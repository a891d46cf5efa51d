// The packages are published without their tests, so each job brings a small file of them, of which one fails.
import type { Job } from '../job.ts';

export const TEST_JOBS: Job[] = [
  {
    kind: 'test',
    corpus: 'rxjs',
    name: 'drops the remainder',
    file: 'spec/bufferCount.test.ts',
    files: {
      'package.json': JSON.stringify({
        name: 'rxjs',
        scripts: { test: 'vitest run' },
        devDependencies: { vitest: '4' },
      }),
      'spec/bufferCount.test.ts': `import { expect, test } from 'vitest';
import { bufferCount, lastValueFrom, of, toArray } from '../src';

const pairsOf = (...values: number[]) => lastValueFrom(of(...values).pipe(bufferCount(2), toArray()));

test('groups values', async () => {
  expect(await pairsOf(1, 2, 3, 4)).toEqual([[1, 2], [3, 4]]);
});

test('drops the remainder', async () => {
  expect(await pairsOf(1, 2, 3)).toEqual([[1, 2]]);
});
`,
    },
    command: ['npm', 'test', '--', 'spec/bufferCount.test.ts', '-t', 'drops the remainder'],
    quietFlags: ['--reporter=dot'],
    told: ['spec/bufferCount.test.ts:11', 'expected [ [ 1, 2 ], [ 3 ] ] to deeply equal [ [ 1, 2 ] ]'],
  },
  {
    kind: 'test',
    corpus: 'django',
    name: 'test_rejects_stray_bracket',
    file: 'tests/test_links.py',
    files: {
      'pytest.ini': '[pytest]\npythonpath = .\n',
      'tests/test_links.py': `from django import forms
from django.conf import settings

settings.configure(USE_I18N=False)


class LinkForm(forms.Form):
    link = forms.URLField()


def test_accepts_plain_url():
    assert LinkForm({'link': 'https://example.com'}).is_valid()


def test_rejects_stray_bracket():
    assert not LinkForm({'link': '////]@N.AN'}).is_valid()
`,
    },
    command: ['python', '-m', 'pytest', 'tests/test_links.py::test_rejects_stray_bracket'],
    quietFlags: ['-q', '--tb=short'],
    told: ['django/core/validators.py:133', 'ValueError: Invalid IPv6 URL'],
  },
];
