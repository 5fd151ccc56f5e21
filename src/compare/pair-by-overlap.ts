import type { Column } from './column.ts';
import { extended, extendedByAll } from './hash.ts';
import { apartFrom, areNamesakes, byLikeness, overlapOf, type Pair, sharedCount, sparesOf, unpaired } from './pair.ts';

/** Pairs that share this much of the best one's overlap are its rivals: only whole rows can decide between them. */
const RIVAL = 0.8;

/** Each contest is a pass over all the pairs, so only the best few are looked through for a clear one. */
const MOST_CONTESTS = 4;

type Side = 'yours' | 'theirs';
type Keys = Record<Side, Int32Array>;

/** The likeliest pairing of two results that differ. Whatever is left over after it is extra. */
export function pairByOverlap({ yours, theirs, pairs }: { yours: Column[]; theirs: Column[]; pairs: Pair[] }): Pair[] {
  const spares = sparesOf(yours, theirs);
  const fewerRows = Math.min(yours[0]!.rows.length, theirs[0]!.rows.length);
  const scores = new Map(
    pairs.map((pair) => {
      const overlap = overlapOf(pair);
      const byChance = spares.has(pair.yours) && spares.has(pair.theirs) && overlap <= fewerRows / 2;
      return [pair, areNamesakes(pair) ? 2 * overlap + fewerRows / 4 + 0.5 : byChance ? 0 : overlap];
    }),
  );
  const ranked = pairs.toSorted((a, b) => scores.get(b)! - scores.get(a)! || byLikeness(a, b));

  const taken: Pair[] = [];
  const anchor = new Anchor(yours, theirs);
  for (let open = ranked; open.length > 0;) {
    const scored = open.filter((pair) => scores.get(pair)! > 0);
    const leftovers = [...unpaired(yours, taken), ...unpaired(theirs, taken)];
    if (scored.length === 0 && taken.length > 0 && leftovers.every((column) => spares.has(column))) break;
    const best = scored.length > 0 ? anchor.likeliest(clearestContest(scored, scores)) : open[0]!;
    taken.push(best);
    anchor.add(best);
    open = apartFrom(best, open);
  }
  return taken;
}

/** The best pair with its rivals; but a pair that has none goes first, since it helps to decide the others. */
function clearestContest(ranked: Pair[], scores: Map<Pair, number>): Pair[] {
  const contests: Pair[][] = [];
  for (let open = ranked; open[0] && contests.length < MOST_CONTESTS; open = apartFrom(open[0], open)) {
    const [best] = open;
    const rivals = ranked.filter(
      (pair) =>
        (pair.yours === best.yours || pair.theirs === best.theirs) && scores.get(pair)! >= RIVAL * scores.get(best)!,
    );
    if (rivals.length === 1) return rivals;
    contests.push(rivals);
  }
  return contests[0]!;
}

/** What is known so far of which row is which: the pairs taken, and the rows' values in no order. */
class Anchor {
  readonly #columns: Record<Side, Column[]>;
  readonly #pending: Pair[] = [];
  #byPairs: Keys;
  #byValues: Keys | undefined;

  constructor(yours: Column[], theirs: Column[]) {
    this.#columns = { yours, theirs };
    this.#byPairs = bySide((side) => new Int32Array(this.#columns[side][0]!.rows.length));
  }

  add(pair: Pair): void {
    this.#pending.push(pair);
  }

  likeliest(rivals: Pair[]): Pair {
    if (rivals.length === 1) return rivals[0]!;
    for (const pair of this.#pending.splice(0)) {
      // A column that mostly disagrees would only hide which rows belong together.
      const longer = withPair(this.#byPairs, pair);
      if (sharedKeys(longer) > sharedKeys(this.#byPairs) / 2) this.#byPairs = longer;
    }
    const byValues = (this.#byValues ??= bySide((side) =>
      extendedByAll(
        new Int32Array(this.#byPairs[side].length),
        this.#columns[side].map(({ profile }) => ({ label: 0, hashes: profile.hashes })),
      ),
    ));
    const weights = rivals.map(
      (pair) => sharedKeys(withPair(this.#byPairs, pair)) + sharedKeys(withPair(byValues, pair)),
    );
    return rivals[weights.indexOf(Math.max(...weights))]!;
  }
}

function bySide(keysOf: (side: Side) => Int32Array): Keys {
  return { yours: keysOf('yours'), theirs: keysOf('theirs') };
}

function withPair(keys: Keys, pair: Pair): Keys {
  return bySide((side) => extended(keys[side], pair[side].profile.hashes));
}

function sharedKeys({ yours, theirs }: Keys): number {
  return sharedCount(yours.toSorted(), theirs.toSorted(), null);
}
