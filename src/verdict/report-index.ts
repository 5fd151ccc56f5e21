import type { Decision } from '../model/decisions.ts';
import type { Cause } from '../model/findings.ts';
import type { Item } from '../model/item.ts';
import type { ReportIndex, RowProfile } from '../model/packed-report.ts';
import { faultOf, rulesFor } from './decision-rules.ts';
import { suggestionFor } from './keep.ts';
import { pillOf } from './labels.ts';
import { outcomeOf } from './score.ts';

/** A run can have a cause for every row. Past this many they are no help as filters, and only slow the first paint. */
const MOST_CAUSES = 200;

export function indexOf(items: Item[], findings: Cause[]): ReportIndex {
  const profiles: RowProfile[] = [];
  const known = new Map<string, number>();
  const profileAt = items.map((item) => {
    const profile = profileOf(item);
    // The label and the suggestion follow from these.
    const { pill, outcome, since, hasPrefill, fix, whyNoKeep, awaitsGrade } = profile;
    const key = `${pill.value}|${pill.tone}|${outcome}|${since}|${hasPrefill}|${fix}|${whyNoKeep}|${awaitsGrade}`;
    if (!known.has(key)) known.set(key, profiles.push(profile) - 1);
    return known.get(key)!;
  });
  return {
    profiles,
    profileAt,
    rowSteps: items.map((item, position) => item.row - (items[position - 1]?.row ?? 0)),
    causes: causesOf(items, findings),
    carried: items.flatMap(carriedDecision),
    hasResults: items.some((item) => item.result),
  };
}

function profileOf(item: Item): RowProfile {
  return {
    pill: pillOf(item),
    outcome: outcomeOf(item),
    since: item.since_baseline?.state ?? null,
    hasPrefill: item.prefill != null,
    suggestion: suggestionFor(item),
    ...rulesFor(item),
  };
}

function causesOf(items: Item[], findings: Cause[]): ReportIndex['causes'] {
  const causes = new Map(findings.map(({ key, kind, note }) => [key, { key, kind, note, positions: [] as number[] }]));
  items.forEach((item, position) => {
    for (const key of item.finding_keys ?? []) {
      const positions = causes.get(key)?.positions;
      if (positions && positions.at(-1) !== position) positions.push(position);
    }
  });
  return [...causes.values()]
    .filter((cause) => cause.positions.length > 0)
    .sort((a, b) => b.positions.length - a.positions.length)
    .slice(0, MOST_CAUSES);
}

/** One that this run's row no longer allows is left out, or the exported file would be refused. */
function carriedDecision(item: Item): Decision[] {
  const decision = item.since_baseline?.decision;
  return decision && !faultOf(decision, rulesFor(item)) ? [{ ...decision, row: item.row }] : [];
}
