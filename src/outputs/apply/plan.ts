import type { Noted } from './journal.ts';
import type { Decided, SharedFile, Wanted } from './shared-file.ts';

export interface Plan {
  text: string;
  added: number;
  removed: number;
  /** Entries that no decision calls for any more, but that the person has edited or deleted. */
  spared: number;
  /** The journal while the file is being written, and after. */
  during: Noted[];
  after: Noted[];
}

/** Works out how one file changes, given every decision of one run and what the journal says of that file. */
export function planFor(file: string, shared: SharedFile, journal: Noted[], run: string): Plan {
  const noted = new Map(journal.map((entry) => [entry.key, entry]));
  const prints = new Set(shared.blocks.map(({ print }) => print));
  const after = new Map<string, Noted>();
  const added: Wanted[] = [];

  for (const wanted of shared.wanted) {
    const { key, block } = wanted;
    if (after.has(key)) continue;
    const old = noted.get(key);
    const isThere = shared.keys.has(key) || prints.has(old?.print ?? block.print);
    // Where an entry was delivered and is not there now, the person edited or deleted it.
    const wasDelivered = old && !old.pending && (old.runs.includes(run) || wasCarriedOver(wanted.from));
    const isNew = !isThere && !wasDelivered;
    if (isNew) added.push(wanted);
    const runs = [...new Set([...(old?.runs ?? []), run])];
    after.set(key, { file, key, runs, print: isNew ? block.print : (old?.print ?? null) });
  }

  const withdrawn: Noted[] = [];
  for (const old of noted.values()) {
    if (after.has(old.key)) continue;
    const runs = old.runs.filter((other) => other !== run);
    if (runs.length > 0) after.set(old.key, { ...old, runs });
    else withdrawn.push(old);
  }
  const stale = new Set(withdrawn.flatMap(({ print }) => print ?? []));
  const staleCount = stale.size;
  const blocks = shared.blocks.filter(({ print }) => !(print && stale.delete(print)));

  const addedKeys = new Set(added.map(({ key }) => key));
  const during = [...after.values()].map((entry) => (addedKeys.has(entry.key) ? { ...entry, pending: true } : entry));
  return {
    text: shared.textWith(blocks, added),
    added: added.length,
    removed: staleCount - stale.size,
    spared: stale.size,
    during: during.concat(withdrawn.map((entry) => ({ ...entry, pending: true }))),
    after: [...after.values()],
  };
}

function wasCarriedOver({ decision, record }: Decided): boolean {
  return record.since_baseline?.decision?.decision === decision.decision;
}
