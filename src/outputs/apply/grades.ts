import fs from 'node:fs';
import path from 'node:path';
import type { Decision } from '../../model/decisions.ts';
import type { Provenance } from '../../model/evidence.ts';
import type { RowRecord } from '../../model/record.ts';
import { isGrade } from '../../verdict/decision-rules.ts';
import { readStored, RUN_FILES } from '../run-folder.ts';
import { writeWhole } from '../write-whole.ts';

const UNKNOWN: Provenance = { shape: null, source: null, file: null, line: null, graded: null };

/** The record as this decision leaves it: the very same object where nothing changes. */
export function withGrade(record: RowRecord, decision: Decision | undefined): RowRecord {
  if (!decision || record.status !== 'ungraded') return record;
  const graded = isGrade(decision.decision) ? decision.decision : null;
  const words = graded === 'wrong' && !decision.sql ? (decision.words ?? null) : null;
  if ((record.provenance?.graded ?? null) === graded && record.words === words) return record;
  return { ...record, provenance: { ...(record.provenance ?? UNKNOWN), graded }, words };
}

/** Changes the grade in the stored lines themselves, which may hold keys that we do not know. */
export function writeGrades(runDir: string, regraded: RowRecord[]): void {
  const file = path.join(runDir, RUN_FILES.records);
  const byRow = new Map(regraded.map((record) => [record.row, record]));
  const withNewGrade = (line: string): string => {
    const stored = line.trim() ? (JSON.parse(line) as RowRecord) : undefined;
    const record = stored && byRow.get(stored.row);
    if (!record) return line;
    const provenance = { ...stored.provenance, graded: record.provenance?.graded };
    return JSON.stringify({ ...stored, provenance, words: record.words });
  };
  writeWhole(fs.realpathSync(file), readStored(file).split('\n').map(withNewGrade).join('\n'));
}
