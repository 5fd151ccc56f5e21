import { UserError } from '../../model/user-error.ts';
import { listed } from '../../text/wording.ts';

/** Takes every picked or dropped file that is not an items file, a `rows.jsonl` or decisions. */
export function openEvidence(files: File[]): Promise<void> {
  const names = listed(files.map(({ name }) => name));
  return Promise.reject(
    new UserError(`The viewer opens an items file, a rows.jsonl or decisions. Give ${names} to "reconcile run".`),
  );
}
