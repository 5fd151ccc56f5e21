import { readFileSync, statSync } from 'node:fs';
import { LIMITS } from '../model/limits.ts';
import { UserError } from '../model/user-error.ts';
import { decode } from '../text/decode.ts';

export function readTextFile(file: string): Promise<string> {
  if (statSync(file).size > LIMITS.fileBytes) {
    throw new UserError(`${file} is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB per input file`);
  }
  return decode(readFileSync(file));
}
