import { UserError } from '../model/user-error.ts';
import { layoutOf, readCsv } from './csv.ts';
import { decode } from './decode.ts';
import type { Reading } from './entry.ts';
import { looksLikeJson, readJson } from './json.ts';

export type PictureToCsv = (bytes: Uint8Array) => Promise<string>;

function opensWith(bytes: Uint8Array, signature: RegExp): boolean {
  return signature.test(String.fromCharCode(...bytes.subarray(0, 12)));
}

export function isPicture(bytes: Uint8Array): boolean {
  return opensWith(bytes, /^(?:\x89PNG|\xFF\xD8\xFF)/);
}

/** Hands a file to the reader for its kind, which is told from its content first and its name second. */
export async function readFile(bytes: Uint8Array, reading: Reading, pictureToCsv?: PictureToCsv): Promise<void> {
  const { file } = reading;
  if (isPicture(bytes)) {
    if (!pictureToCsv)
      throw new UserError(`${file} is a picture. Turn it into a CSV with: reconcile intake ${file} --csv`);
    reading.fromPicture = true;
    return readCsv(await pictureToCsv(bytes), ',', reading);
  }
  const text = await decode(bytes);
  if (/\.ya?ml$/i.test(file)) return (await import('./yaml.ts')).readYaml(text, reading);
  if (/\.(?:jsonl?|ndjson)$/i.test(file) || looksLikeJson(text)) return readJson(text, reading);
  readCsv(text, layoutOf(text)?.delimiter ?? ',', reading);
}
