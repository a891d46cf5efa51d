// A change's plan as text.
import type { ChangePlan } from '../../investigate/change-plan.ts';
import { groupBy } from '../../model/collections.ts';
import { clip, count } from '../../model/text.ts';
import { toSymbolResult } from '../kit/shapes.ts';
import { changeLines, recordLine } from '../kit/surroundings.ts';
import {
  coverageLine,
  nameInId,
  pathLines,
  riskSections,
  section,
  siteLines,
  symbolHeading,
  symbolLine,
} from '../kit/text-forms.ts';
import type { PlanResult } from './result.ts';

/** `shown` holds the rows that fit the budget; `plan` and `uncommitted` give the true totals. */
export function planLines(shown: PlanResult, plan: ChangePlan, uncommitted: number): (string | false)[] {
  const { blast_radius, changes, related_adrs, totals, coverage } = shown;
  const { overrides, implementers, callers, importers, cross_package, test_files, unproven } = blast_radius;
  return [
    symbolLine(toSymbolResult(plan.target)),
    summaryLine(shown, plan),
    ...section('must keep the contract of', overrides.length, plan.overrides.length, overrides.map(symbolLine)),
    ...section(
      'overridden or implemented by',
      implementers.length,
      plan.implementers.length,
      implementers.map(symbolHeading),
    ),
    ...riskSections('callers', callers, plan.steps),
    ...section('only imported or re-exported by', importers.length, plan.importers.length, pathLines(importers)),
    ...section('in other packages', cross_package.length, totals.cross_package, packageLines(cross_package)),
    ...section('test files, nearest first', test_files.length, totals.test_files, pathLines(test_files)),
    totals.test_files === 0 && 'No test is proven to reach it.',
    ...section('uncommitted work in the radius', changes.length, uncommitted, changeLines(changes)),
    ...section('decision records', related_adrs.length, related_adrs.length, related_adrs.map(recordLine)),
    ...doubtLines(unproven, plan),
    coverageLine(coverage),
  ];
}

function summaryLine({ totals, coverage }: PlanResult, { crossPackage }: ChangePlan): string {
  if (totals.direct_callers === 0)
    return coverage.complete ? 'Nothing in the project uses it.' : 'No use is proven, but some sites are unproven.';
  const packages = new Set(crossPackage.map(({ folder }) => folder)).size;
  const reach = packages > 0 ? `; the radius reaches ${count(packages, 'other package')}` : '';
  return `${count(totals.direct_callers, 'direct use')} in ${count(totals.files, 'file')}${reach}.`;
}

function packageLines(users: PlanResult['blast_radius']['cross_package']): string[] {
  return [...groupBy(users, (user) => user.package)].map(
    ([folder, inIt]) =>
      `${folder}: ${inIt.map(({ id, name }) => (nameInId(id).startsWith('<') ? name : nameInId(id))).join(', ')}`,
  );
}

/** Sites that may use the target are listed. Those that may only use one of its users are counted. */
function doubtLines(shown: PlanResult['blast_radius']['unproven'], { unproven, coverage }: ChangePlan): string[] {
  const near = shown.filter(({ depth }) => depth === 1);
  const far = unproven.filter(({ depth }) => depth > 1);
  const listed = section('unproven, may be callers', near.length, unproven.length - far.length, siteLines(near));
  if (far.length === 0) return listed;
  const names = [...new Set(far.map(({ origin }) => origin.qualifiedName))].join(', ');
  const assurance = coverage.unproven === far.length ? 'Every direct use is proven. ' : '';
  return [...listed, `${assurance}Further out, ${count(far.length, 'unproven site')} may use ${clip(names, 200)}.`];
}
