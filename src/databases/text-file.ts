import { readFileSync, statSync } from 'node:fs';
import { LIMITS } from '../model/limits.ts';
import { UserError } from '../model/user-error.ts';
import { decode } from '../text/decode.ts';

export async function readTextFile(file: string): Promise<string> {
  if (statSync(file).size > LIMITS.fileBytes) {
    throw new UserError(`${file} is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB per input file`);
  }
  const text = await decode(readFileSync(file));
  // An engine would take a NUL for the end, and drop the rest without a word.
  if (text.includes('\0')) throw new UserError(`${file} is not a text file: it holds a NUL character`);
  return text;
}
