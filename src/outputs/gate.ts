import type { Item } from '../model/item.ts';
import { count, listed } from '../text/wording.ts';

export type Gate = 'mismatch' | 'regression';

const FAULTS: Record<Gate, { words: string; holds: (item: Item) => boolean }> = {
  mismatch: { words: 'mismatched', holds: (item) => item.status === 'mismatch' },
  regression: { words: 'regressed', holds: (item) => item.since_baseline?.state === 'regressed' },
};

const ROWS_NAMED = 10;

/** A job that forgot `--agent` has checked nothing, and must not pass. */
export function wasNotAnswered({ status, answer }: Item): boolean {
  return status === 'ungraded' && answer == null;
}

/** Why the gate trips, or null where it does not. */
export function gateFailure(items: Item[], gate: Gate): string | null {
  const { words, holds } = FAULTS[gate];
  const reasons = [
    counted(items.filter(holds), words),
    counted(
      items.filter((item) => item.status === 'error' && !holds(item)),
      'could not run',
    ),
    counted(items.filter(wasNotAnswered), 'had no answer from the AI'),
  ].flat();
  return reasons.length > 0 ? `--fail-on ${gate}: ${listed(reasons)}.` : null;
}

function counted(items: Item[], words: string): string[] {
  if (items.length === 0) return [];
  const rows = items.slice(0, ROWS_NAMED).map(({ row }) => row);
  const more = items.length > ROWS_NAMED ? ', …' : '';
  return [`${count(items.length, 'row')} ${words} (${rows.length > 1 ? 'rows' : 'row'} ${rows.join(', ')}${more})`];
}
