import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Manifest } from '../model/manifest.ts';
import type { RowRecord } from '../model/record.ts';
import { UserError } from '../model/user-error.ts';
import { readManifest, readRunRecords, RUN_FILES } from './run-folder.ts';
import { writeWhole } from './write-whole.ts';

const RUNS_FOLDER = 'reconcile-runs';

/** The local time, and four random digits so that decisions made for one run never fit another. */
export function newRunName(now: Date): string {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  return `${local.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
}

/** Appends each record as it completes, so that a kill loses only the rows in flight. */
export class RunWriter {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly records: RowRecord[];
  readonly #descriptor: number;

  private constructor(folder: string, manifest: Manifest, records: RowRecord[]) {
    this.folder = folder;
    this.manifest = manifest;
    this.records = records;
    this.#descriptor = fs.openSync(path.join(folder, RUN_FILES.records), 'a');
  }

  static start(out: string | undefined, manifest: Manifest): RunWriter {
    const folder = out ?? path.join(RUNS_FOLDER, manifest.run!);
    const taken = new UserError(
      `${folder} already holds a run. Name another folder with --out, or finish that run with --resume.`,
    );
    if (Object.values(RUN_FILES).some((file) => fs.existsSync(path.join(folder, file)))) throw taken;
    fs.mkdirSync(folder, { recursive: true });
    try {
      // Creating it exclusively settles a race between two runs.
      fs.writeFileSync(path.join(folder, RUN_FILES.records), '', { flag: 'wx' });
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? taken : error;
    }
    writeManifest(folder, manifest);
    return new RunWriter(folder, manifest, []);
  }

  /** With no folder named, it takes the latest run of the same input. */
  static resume(out: string | undefined, wanted: Manifest): RunWriter {
    const folder = out ?? latestRunOf(wanted);
    const file = path.join(folder, RUN_FILES.records);
    const manifest = readManifest(folder);
    if (!manifest) {
      // It was killed before its first row.
      if (fs.statSync(file, { throwIfNoEntry: false })?.size === 0) fs.rmSync(file);
      return RunWriter.start(folder, wanted);
    }
    if (manifest.fingerprint !== wanted.fingerprint) {
      throw new UserError(
        `The run in ${folder} had other input or options, so it cannot be resumed. Call it as before, or start a new run.`,
      );
    }
    // A kill can tear the last line.
    fs.truncateSync(file, fs.readFileSync(file).lastIndexOf('\n') + 1);
    return new RunWriter(folder, manifest, readRunRecords(folder));
  }

  append(record: RowRecord): void {
    fs.writeFileSync(this.#descriptor, `${JSON.stringify(record)}\n`);
    this.records.push(record);
  }

  close(): void {
    fs.closeSync(this.#descriptor);
  }
}

export function writeManifest(folder: string, manifest: Manifest): void {
  writeWhole(path.join(folder, RUN_FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`);
}

function latestRunOf({ fingerprint }: Manifest): string {
  const names = fs.existsSync(RUNS_FOLDER) ? fs.readdirSync(RUNS_FOLDER).sort() : [];
  const folder = names
    .map((name) => path.join(RUNS_FOLDER, name))
    .findLast((dir) => readManifest(dir)?.fingerprint === fingerprint);
  if (!folder)
    throw new UserError(`${RUNS_FOLDER} holds no run of this input with these options. Name its folder with --out.`);
  return folder;
}
