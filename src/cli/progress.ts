import type { SingleBar } from 'cli-progress';
import { STATUSES, type RowRecord, type Status } from '../model/record.ts';
import { grouped } from '../text/wording.ts';

/** Without a terminal, a line is printed for each tenth of the rows, and whenever this long has passed. */
const QUIET_MS = 30_000;
const SMALLEST_CHUNK = 25;

/** "12 match, 3 mismatch", leaving out the statuses that no row has. */
export function statusCounts(counts: ReadonlyMap<Status, number>): string {
  return STATUSES.flatMap((status) =>
    counts.has(status) ? `${grouped(String(counts.get(status)))} ${status}` : [],
  ).join(', ');
}

/** A bar on a terminal and a line per chunk of rows elsewhere, both on standard error. */
export class Progress {
  readonly counts = new Map<Status, number>();
  readonly #total: number;
  readonly #chunk: number;
  readonly #bar: SingleBar | null;
  #done = 0;
  #printedAt = performance.now();

  private constructor(total: number, bar: SingleBar | null) {
    this.#total = total;
    this.#chunk = Math.max(SMALLEST_CHUNK, Math.ceil(total / 10));
    this.#bar = bar;
  }

  static async start(total: number, finished: readonly RowRecord[]): Promise<Progress> {
    const format = '{bar} {value} of {total} rows  {counts}';
    const bar = process.stderr.isTTY
      ? new (await import('cli-progress')).default.SingleBar({
          format,
          barsize: 24,
          barCompleteChar: '█',
          barIncompleteChar: '░',
          clearOnComplete: true,
          linewrap: true,
        })
      : null;
    const progress = new Progress(total, bar);
    for (const record of finished) progress.#count(record);
    bar?.start(total, finished.length, { counts: statusCounts(progress.counts) });
    return progress;
  }

  add(record: RowRecord): void {
    this.#count(record);
    if (this.#bar) return this.#bar.update(this.#done, { counts: statusCounts(this.counts) });
    const isDue =
      this.#done % this.#chunk === 0 || this.#done === this.#total || performance.now() - this.#printedAt > QUIET_MS;
    if (!isDue) return;
    this.#printedAt = performance.now();
    console.error(`${this.#done} of ${this.#total} rows: ${statusCounts(this.counts)}`);
  }

  stop(): void {
    this.#bar?.stop();
  }

  #count({ status }: RowRecord): void {
    this.#done++;
    this.counts.set(status, (this.counts.get(status) ?? 0) + 1);
  }
}
