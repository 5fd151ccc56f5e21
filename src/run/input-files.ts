import fs from 'node:fs/promises';
import path from 'node:path';
import type { ReadingOptions } from '../intake/entry.ts';
import { refuseIfTooLarge } from '../text/file-size.ts';
import { type EvidenceFile, readEvidence } from '../intake/read-evidence.ts';
import { isPicture } from '../intake/read-file.ts';
import type { Intake } from '../model/evidence.ts';
import { EXIT, messageOf, UserError } from '../model/user-error.ts';

/** `~$` starts the lock file that Excel keeps beside an open workbook. */
const READ_IN_FOLDER = /^(?!\.|~\$).*\.(?:sql|csv|tsv|xlsx|xlsm|xls|ods)$/i;
const CAUSES: Record<string, string> = { ENOENT: 'there is no such file', EACCES: 'permission is denied' };

/** Reads files, folders and `-`. `pictures` names the screenshots among them, whose rows a person must confirm. */
export async function readInputs(
  paths: string[],
  options: ReadingOptions = {},
): Promise<Intake & { pictures: string[] }> {
  if (paths.length === 0) throw new UserError('Name at least one file to read, or - for standard input.');
  const files = new Map<string, EvidenceFile>();
  for (const given of paths) {
    try {
      for (const name of await filesAt(given)) {
        // A file that is named twice, or named beside its folder, counts once.
        const key = path.resolve(name);
        if (!files.has(key)) files.set(key, { name: name === '-' ? 'stdin' : name, bytes: await bytesOf(name) });
      }
    } catch (error) {
      if (error instanceof UserError) throw error;
      const { code = '', path: name = given } = error as NodeJS.ErrnoException;
      throw new UserError(`Cannot read ${name}: ${CAUSES[code] ?? messageOf(error)}.`);
    }
  }
  const { source, sheet, locale, answers } = options;
  const intake = await readEvidence([...files.values()], { source, sheet, locale, answers, pictureToCsv });
  return { ...intake, pictures: [...files.values()].filter(({ bytes }) => isPicture(bytes)).map(({ name }) => name) };
}

async function pictureToCsv(bytes: Uint8Array): Promise<string> {
  return (await import('./screenshot.ts')).screenshotToCsv(bytes);
}

async function filesAt(given: string): Promise<string[]> {
  if (given === '-' || !(await fs.stat(given)).isDirectory()) return [given];
  const entries = await fs.readdir(given, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isFile() && READ_IN_FOLDER.test(entry.name)).map(({ name }) => name);
  if (names.length === 0) throw new UserError(`There is no SQL, CSV or workbook file in ${given}.`, EXIT.nothingToRead);
  return names.sort().map((name) => path.join(given, name));
}

async function bytesOf(name: string): Promise<Uint8Array> {
  if (name === '-') return collected('stdin', process.stdin);
  const stats = await fs.stat(name);
  refuseIfTooLarge(name, stats.size);
  return stats.isFile() ? fs.readFile(name) : collected(name, (await fs.open(name)).createReadStream());
}

/** A pipe does not tell its size, so the limit is checked as it is read. */
async function collected(name: string, stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    refuseIfTooLarge(name, (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
