import { RowRecord } from '../model/record.ts';
import { validate } from '../model/validate.ts';
import { isObject, parseJson, placeOf, requireRowLimit, requireUniqueRows } from './stored-rows.ts';

/** The records of a `rows.jsonl`, in row order. */
export function readRecords(text: string, file: string): RowRecord[] {
  const lines = text.split('\n').flatMap((line, index) => (line.trim() ? [{ line, number: index + 1 }] : []));
  requireRowLimit(lines.length, file);
  const values = lines.map(({ line, number }) => parseJson(line, `${file}, line ${number}`));
  const taken = new Set(values.map((value) => isObject(value) && value.row));
  let free = 0;
  const records = values.map((value, index) => {
    const place = placeOf(value, file, `line ${lines[index]!.number}`);
    if (!isObject(value) || value.row != null) return validate(RowRecord, value, place);
    // Old records have no number, so each takes the first free one from its position on.
    for (free = Math.max(free, index) + 1; taken.has(free);) free++;
    return validate(RowRecord, { ...value, row: free }, place);
  });
  requireUniqueRows(records, file);
  return records.sort((a, b) => a.row - b.row);
}
