import type { EvidenceRow } from '../model/evidence.ts';
import type { RowRecord } from '../model/record.ts';
import { runRow } from './row.ts';
import type { RunSettings } from './settings.ts';

export interface NumberedRow {
  row: number;
  evidence: EvidenceRow;
}

export interface Pace {
  /** The most rows in flight. */
  concurrency: number;
  /** Once aborted, no row starts and none is reported, since it may have failed only for that reason. */
  signal: AbortSignal;
  onRecord: (record: RowRecord) => void;
}

export async function runRows(
  rows: NumberedRow[],
  settings: RunSettings,
  { concurrency, signal, onRecord }: Pace,
): Promise<void> {
  const waiting = rows.values();
  const lane = async (): Promise<void> => {
    for (const { row, evidence } of waiting) {
      const record = await runRow(row, evidence, settings);
      if (signal.aborted) return;
      onRecord(record);
    }
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, rows.length) }, lane));
}
