// What speaks for one symbol. A name that starts with `is` or `prior` is a trait of the code; the rest are evidence.
import { Flag, isTypeKind } from '../../model/facts.ts';
import { wordsOf } from '../../model/words.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Evidence } from './evidence.ts';
import type { NameOverlap } from './name-overlap.ts';
import { softCap, type Tally } from './tally.ts';

type Feature = (symbol: IndexedSymbol) => number | boolean;

export function symbolFeatures(evidence: Evidence, overlap: NameOverlap): Record<string, Feature> {
  const { direct, match, candidates, terms, references, inherited } = evidence;
  const isRival = (key: number): boolean => candidates.get(key)?.isTest === false;
  const plain =
    (tally: Tally): Feature =>
    ({ key }) =>
      tally.of(key);
  const relative = (tally: Tally): Feature => plain(tally.relative(isRival));
  const ofOwner =
    (tally: Tally) =>
    (symbol: IndexedSymbol): number =>
      tally.of(evidence.ownerOf(symbol)?.key);
  const ownerName = (symbol: IndexedSymbol): string => evidence.ownerOf(symbol)?.name ?? '';
  const ownerNamed = ofOwner(direct.named);
  const spelled = evidence.task.mentions
    .filter(({ isCode, inProse }) => isCode && inProse)
    .slice(0, 40)
    .flatMap(({ parts, inTitle }) => parts.map((part) => ({ words: ` ${wordsOf(part).join(' ')} `, inTitle })));
  return {
    text: relative(match.text),
    prose: relative(match.prose),
    title: relative(match.title),
    textRank: plain(match.text.ranked(isRival)),
    titleCoverage: ({ key }) => terms.titleCoverage(key),
    titlePairs: relative(direct.titlePairs),
    prosePairs: relative(direct.prosePairs),
    nameInTitle: ({ name }) => overlap.strength(name, 'title'),
    nameInText: ({ name }) => overlap.strength(name, 'text'),
    nameShareInTitle: ({ name }) => overlap.share(name, 'title'),
    nameShareInText: ({ name }) => overlap.share(name, 'text'),
    nameHasIdentifier: ({ name }) => {
      const own = ` ${overlap.wordsOf(name).join(' ')} `;
      const found = spelled.find(({ words }) => own !== words && own.includes(words));
      return found ? (found.inTitle ? 1 : 0.5) : 0;
    },
    named: plain(direct.named),
    namedInProse: plain(direct.namedInProse),
    namedInTitle: plain(direct.namedInTitle),
    namedAndLittleUsed: ({ key }) => (2 * direct.named.of(key)) / Math.log2(4 + references.of(key)),
    qualified: plain(direct.qualified),
    ownerNamed,
    ownerNamedInTitle: ofOwner(direct.namedInTitle),
    ownerInherited: ofOwner(inherited),
    namedWithOwner: (symbol) =>
      Math.sqrt(direct.named.of(symbol.key) * Math.max(ownerNamed(symbol), ofOwner(inherited)(symbol))),
    ownerInTitle: (symbol) => overlap.strength(ownerName(symbol), 'title'),
    ownerText: ofOwner(match.text.relative(isRival)),
    buildsNamed: (symbol) => (symbol.flags & Flag.Constructor ? ownerNamed(symbol) : 0),
    framed: plain(direct.framed),
    innermost: (symbol) => symbol === direct.innermost,
    linked: plain(direct.linked),
    quoted: ({ key }) => softCap(direct.quoted.of(key)),
    identifiers: relative(direct.identifiers),
    message: ({ key }) => softCap(direct.messages.of(key) / 15),
    usedByNamed: relative(evidence.usedByNamed),
    nearNamed: relative(evidence.nearNamed),
    usesNamed: relative(evidence.usesNamed),
    usedByMatch: relative(evidence.usedByMatch),
    usedByTests: relative(evidence.usedByTests),
    inDocs: relative(evidence.inDocs),
    priorWords: ({ key }) => Math.log(1 + evidence.words.of(key)) / 5,
    priorBranches: ({ branches }) => Math.log(1 + branches) / 3,
    priorReferences: ({ key }) => Math.log(1 + references.of(key)) / 4,
    isType: ({ kind }) => isTypeKind(kind),
    isData: ({ kind }) => kind === 'Variable' || kind === 'Field',
    isModule: ({ kind }) => kind === 'Module',
    isAbstract: ({ flags }) => (flags & Flag.Abstract) !== 0,
    isTestCode: ({ isTest }) => isTest,
  };
}
