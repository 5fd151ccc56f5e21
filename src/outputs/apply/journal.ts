import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { validate } from '../../model/validate.ts';
import { parseJson } from '../../verdict/stored-rows.ts';
import { readStored } from '../run-folder.ts';
import { writeWhole } from '../write-whole.ts';

const JOURNAL = '.journal.jsonl';

/** An entry that decisions have called for. It is how `apply` tells its own text from a person's. */
const Noted = v.object({
  file: v.string(),
  key: v.string(),
  /** The runs whose decisions call for it. */
  runs: v.array(v.string()),
  /** The text as we wrote it. Null where the person had written that entry first. */
  print: v.nullable(v.string()),
  /** Its file was about to be changed, and a kill may have come before or after. */
  pending: v.optional(v.boolean()),
});
export type Noted = v.InferOutput<typeof Noted>;

export function readJournal(folder: string): Noted[] {
  const file = path.join(folder, JOURNAL);
  if (!fs.existsSync(file)) return [];
  return readStored(file)
    .split('\n')
    .flatMap((line, index) => {
      const place = `${file}, line ${index + 1}`;
      // The marks of a merge conflict are passed over: both sides' lines are true.
      return line.startsWith('{') ? validate(Noted, parseJson(line, place), place) : [];
    });
}

export function writeJournal(folder: string, entries: Noted[]): void {
  writeWhole(path.join(folder, JOURNAL), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
}
