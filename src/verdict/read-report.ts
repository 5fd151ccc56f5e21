import { ITEMS_VERSION, ReportHeader, type ItemsFile } from '../model/item.ts';
import type { RowRecord } from '../model/record.ts';
import { UserError } from '../model/user-error.ts';
import { validate } from '../model/validate.ts';
import { findingsOf } from './causes.ts';
import { itemOf } from './item.ts';
import { readRecords } from './read-records.ts';
import { readItem } from './stored-item.ts';
import { isObject, parseJson, placeOf, requireRowLimit, requireUniqueRows } from './stored-rows.ts';

/** A bare list of items, or records outside one of our run folders, are taken to be agami's. */
const FOREIGN: ReportHeader = { version: ITEMS_VERSION, title: null, run: null, agent: 'agami', generated_at: null };

/** Reads an items file, a bare list of items or a `rows.jsonl`, told apart by their content. */
export function readReport(text: string, file: string): ItemsFile {
  if (!text.trim()) throw new UserError(`${file} is empty.`);
  if (startsWithRecord(text)) return reportOf(readRecords(text.split('\n'), file), FOREIGN);
  const value = parseJson(text, file);
  if (Array.isArray(value)) return withItems(FOREIGN, value, file);
  if (isObject(value) && typeof value.version === 'number' && value.version > ITEMS_VERSION) {
    throw new UserError(
      `${file}: "version" is ${value.version}, which needs a newer Reconcile. This one reads ${ITEMS_VERSION}.`,
    );
  }
  if (!isObject(value) || !Array.isArray(value.items)) {
    throw new UserError(`${file} is neither an items file nor a rows.jsonl: "items" should be a list.`);
  }
  return withItems(validate(ReportHeader, value, file), value.items, file);
}

export function reportOf(records: readonly RowRecord[], header: ReportHeader): ItemsFile {
  const findings = findingsOf(records).map(({ key, kind, note }) => ({ key, kind, note }));
  return { ...header, findings, items: records.map((record) => itemOf(record, header.agent)) };
}

function withItems(header: ReportHeader, values: unknown[], file: string): ItemsFile {
  requireRowLimit(values.length, file);
  const items = values.map((value, index) => readItem(value, header.agent, placeOf(value, file, `item ${index + 1}`)));
  requireUniqueRows(items, file);
  return { ...header, items };
}

export function startsWithRecord(text: string): boolean {
  const firstLine = /^\s*(\{.*)/.exec(text)?.[1];
  // An items file may be one long line, which is not worth parsing twice.
  if (!firstLine?.includes('"status"') || /"items"\s*:\s*\[/.test(firstLine)) return false;
  return firstLine.trimEnd().endsWith('}');
}
