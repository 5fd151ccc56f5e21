/** About this many result rows may be in memory for each side, across all the rows in flight. */
const ROWS_IN_FLIGHT = 400_000;

/** Keeps memory flat: a row first runs with a small share of it, and one that needs more runs again with no other. */
export class LargeRows {
  /** The most rows that a result may have while others are in flight. Undefined where none are. */
  readonly share: number | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(concurrency: number) {
    this.share = concurrency > 1 ? Math.ceil(ROWS_IN_FLIGHT / concurrency) : undefined;
  }

  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}
