// Report files: JUnit XML, and Jest's JSON.
import { stripVTControlCharacters } from 'node:util';
import { XMLParser } from 'fast-xml-parser';
import { isRecord } from '../../model/collections.ts';
import { listAt, stringsAt, textAt, valueAt } from '../manifest.ts';
import { brief, MAX_PROBLEMS, type Problem, problemFrom, type Reading } from './reading.ts';

interface Case {
  result: 'passed' | 'failed' | 'skipped';
  problem(): Problem;
}

/** Nothing if the file is not a whole report, as when its writer was stopped. */
export function readReport(text: string): Reading | undefined {
  let cases: Case[] | undefined;
  try {
    cases = text.trimStart().startsWith('{') ? jestCases(JSON.parse(text)) : junitCases(text);
  } catch {
    return undefined;
  }
  if (cases === undefined) return undefined;
  const having = (result: Case['result']): Case[] => cases.filter((each) => each.result === result);
  return {
    counts: { passed: having('passed').length, failed: having('failed').length, skipped: having('skipped').length },
    problems: having('failed')
      .slice(0, MAX_PROBLEMS)
      .map(({ problem }) => problem()),
  };
}

function linesOf(text: string | undefined): string[] {
  return stripVTControlCharacters(text ?? '')
    .split(/\r?\n/, 1_000)
    .map((line) => line.slice(0, 2_000));
}

function junitCases(xml: string): Case[] | undefined {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    parseTagValue: false,
    alwaysCreateTextNode: true,
    // The parser's own expansion has limits that a large report passes, and would honour a DOCTYPE.
    processEntities: false,
    cdataPropName: '#cdata',
    stopNodes: ['*.system-out', '*.system-err'],
  });
  if (!/<\/testsuites?>\s*$|<testsuites?\b[^<]*\/>\s*$/.test(xml.slice(-2_000))) return undefined;
  const within = (node: unknown): unknown[] => [
    ...listAt(node, 'testcase'),
    ...[...listAt(node, 'testsuites'), ...listAt(node, 'testsuite')].flatMap(within),
  ];
  return within(parser.parse(xml)).map((node) => {
    const [failure] = [...listAt(node, 'failure'), ...listAt(node, 'error')];
    const result = isRecord(failure) ? 'failed' : valueAt(node, 'skipped') === undefined ? 'passed' : 'skipped';
    return { result, problem: () => junitProblem(node, failure) };
  });
}

function junitProblem(node: unknown, failure: unknown): Problem {
  const attribute = (name: string): string => unescaped(textAt(node, `@${name}`));
  const [owner, name] = [attribute('classname'), attribute('name')];
  const isFile = /\/|\.[cm]?[jt]sx?$/.test(owner);
  const quoted = listAt(failure, '#cdata').map((part) => textAt(part, '#text'));
  const body = linesOf(unescaped(textAt(failure, '#text')) + quoted.join(''));
  const stated = brief(linesOf(unescaped(textAt(failure, '@message'))));
  const line = Number(attribute('line')) || undefined;
  // Of a dotted owner only the class is kept, and a module is not one.
  const className = isFile ? undefined : /(?:^|[.\\])([A-Z][^.\\]*)$/.exec(owner)?.[1];
  const text = body[0]?.endsWith(`::${name}`) ? body.slice(1) : body;
  const problem = problemFrom(className ? `${className}.${name}` : name, text, {
    places: [{ path: attribute('file') || owner, line }],
  });
  return { ...problem, message: problem.message || stated };
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function unescaped(text = ''): string {
  return text.replace(
    /&(?:#x([\da-f]{1,5})|#(\d{1,6})|(lt|gt|amp|quot|apos));/gi,
    (all, hex?: string, decimal?: string, name?: string) =>
      name ? (ENTITIES[name] ?? all) : String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal)),
  );
}

function jestCases(report: unknown): Case[] | undefined {
  if (!Array.isArray(valueAt(report, 'testResults'))) return undefined;
  return listAt(report, 'testResults').flatMap((file): Case[] => {
    const path = textAt(file, 'name') ?? '';
    const cases = listAt(file, 'assertionResults').map((test): Case => {
      const status = textAt(test, 'status');
      const name = [...stringsAt(test, 'ancestorTitles'), textAt(test, 'title')].join(' > ');
      return {
        result: status === 'passed' || status === 'failed' ? status : 'skipped',
        problem: () => problemFrom(name, linesOf(stringsAt(test, 'failureMessages')[0]), { places: [{ path }] }),
      };
    });
    if (textAt(file, 'status') !== 'failed' || cases.some(({ result }) => result === 'failed')) return cases;
    const body = linesOf(textAt(file, 'message')).filter((line) => !line.includes('● Test suite failed to run'));
    return [
      ...cases,
      { result: 'failed', problem: () => problemFrom('Test suite failed to run', body, { places: [{ path }] }) },
    ];
  });
}
