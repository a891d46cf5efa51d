import { expect, test } from 'vitest';
import { ECOSYSTEMS } from '../../src/toolchain/registry.ts';
import { CASES as USUAL_CASES } from './detection-cases.ts';
import { EVIDENCE_CASES } from './evidence-cases.ts';
import { planned } from './planning.ts';

const CASES = [...USUAL_CASES, ...EVIDENCE_CASES];

test.for(CASES)('%s', ([, files, summary, expected]) => {
  const project = planned(files);
  const actual = Object.keys(expected).map((asked) => {
    const [action, ...options] = asked.split(' ');
    const request = Object.fromEntries(options.map((option) => [...option.split('='), true]));
    return [asked, project.commands(action, request).join(' | ')];
  });
  expect(Object.fromEntries(actual)).toEqual(expected);
  expect(project.summary()).toBe(summary);
});

test('every ecosystem has a case', () => {
  expect(new Set(CASES.map(([name]) => name.split(':')[0]))).toEqual(new Set(ECOSYSTEMS.map(({ name }) => name)));
});

test.for(CASES)('%s, saved with a byte-order mark and CRLF', ([, files]) => {
  const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  expect(planned(Object.fromEntries(saved)).commands('test')).toEqual(planned(files).commands('test'));
});

test.for([
  ['black .', false],
  ['uv run ruff check .\n\tuv run ruff format', false],
  ['@go fmt ./... && go vet ./...', false],
  ['bundle exec rubocop -A', false],
  ['python -m isort src', false],
  ['black --check . && isort -c .', true],
  ['cargo fmt --all -- --check', true],
  ['pip install black isort && flake8', true],
])('whether a lint target of %j only checks', ([body, onlyChecks]) => {
  const project = planned({ Makefile: `lint:\n\t${body}\ntest:\n\ttrue\n` });
  expect(project.commands('check').includes('make lint')).toBe(onlyChecks);
});
