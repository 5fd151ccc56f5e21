import fs from 'node:fs';
import path from 'node:path';
import { type Decision, DecisionsFile } from '../../model/decisions.ts';
import { validate } from '../../model/validate.ts';
import { writeDecisions } from '../../verdict/decisions-write.ts';
import { parseJson } from '../../verdict/stored-rows.ts';
import { readStored } from '../run-folder.ts';
import { writeWhole } from '../write-whole.ts';

/** Not `decisions.json`, since a person may save an export under that name beside the report. */
const APPLIED = 'applied.json';

/** The decisions that were applied to a run, by row. */
export function readApplied(runDir: string): Map<number, Decision> {
  const file = path.join(runDir, APPLIED);
  if (!fs.existsSync(file)) return new Map();
  const { decisions } = validate(DecisionsFile, parseJson(readStored(file), file), file);
  return new Map(decisions.map((decision) => [decision.row, decision]));
}

export function writeApplied(runDir: string, run: string | null, decisions: Map<number, Decision>): void {
  writeWhole(path.join(runDir, APPLIED), writeDecisions(run, [...decisions.values()]));
}
