import fs from 'node:fs';
import path from 'node:path';
import type { ItemsFile, ReportHeader } from '../model/item.ts';
import { LIMITS } from '../model/limits.ts';
import { Manifest } from '../model/manifest.ts';
import type { RowRecord } from '../model/record.ts';
import { UserError } from '../model/user-error.ts';
import { validate } from '../model/validate.ts';
import { readRecords } from '../verdict/read-records.ts';
import { readReport, reportOf } from '../verdict/read-report.ts';
import { parseJson } from '../verdict/stored-rows.ts';

export const RUN_FILES = {
  manifest: 'run.json',
  records: 'rows.jsonl',
  items: 'items.json',
  findings: 'findings.json',
  report: 'report.html',
} as const;

/** The text of a file that we or agami wrote. */
export function readStored(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${file} does not exist.`);
  if (stats.size > LIMITS.fileBytes) throw new UserError(`${file} is over the limit of 256 MB per input file.`);
  return new TextDecoder().decode(fs.readFileSync(file));
}

export function readManifest(dir: string): Manifest | null {
  const file = path.join(dir, RUN_FILES.manifest);
  return fs.existsSync(file) ? validate(Manifest, parseJson(readStored(file), file), file) : null;
}

export function headerOf({ fingerprint: _fingerprint, row_count: _rowCount, ...header }: Manifest): ReportHeader {
  return header;
}

export function readRunRecords(dir: string): RowRecord[] {
  const file = path.join(dir, RUN_FILES.records);
  if (!fs.existsSync(file)) throw new UserError(`${dir} is not a run folder: it has no ${RUN_FILES.records}.`);
  return readRecords(readStored(file), file);
}

/** Reads an items file, a `rows.jsonl` or a run folder. */
export function loadReport(input: string): ItemsFile {
  const isFolder = fs.statSync(input, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? path.join(input, RUN_FILES.records) : input;
  const dir = path.dirname(file);
  const manifest = path.basename(file) === RUN_FILES.records ? readManifest(dir) : null;
  return manifest ? reportOf(readRunRecords(dir), headerOf(manifest)) : readReport(readStored(file), file);
}
