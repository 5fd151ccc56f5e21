import { LIMITS } from '../model/limits.ts';
import { UserError } from '../model/user-error.ts';

export function refuseIfTooLarge(name: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new UserError(`${name} is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`);
}
