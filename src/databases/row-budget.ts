import { getHeapStatistics } from 'node:v8';
import { QueryError } from '../model/database.ts';
import type { Cell } from '../model/result-set.ts';
import { count } from '../text/wording.ts';

/** Two results and their comparison must fit in the heap, since running out of it ends the whole run. */
const MAX_BYTES = getHeapStatistics().heap_size_limit / 3;
const ROW_BYTES = 56;
const CELL_BYTES = 20;

/** Counts a result's rows as they arrive, and throws at the first one too many. */
export class RowBudget {
  readonly #maxRows: number;
  #rows = 0;
  #bytes = 0;

  constructor(maxRows: number) {
    this.#maxRows = maxRows;
  }

  spend(row: Cell[]): void {
    if (++this.#rows > this.#maxRows) {
      throw new QueryError('too_large', `the result is over the limit of ${count(this.#maxRows, 'row')}`);
    }
    this.#bytes += ROW_BYTES + row.length * CELL_BYTES;
    for (const cell of row) if (typeof cell === 'string') this.#bytes += cell.length;
    if (this.#bytes > MAX_BYTES) {
      throw new QueryError('too_large', `the result does not fit in memory after ${count(this.#rows, 'row')}`);
    }
  }
}
