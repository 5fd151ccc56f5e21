import { LIMITS } from '../../model/limits.ts';
import { UserError } from '../../model/user-error.ts';

export function requireSizeLimit(bytes: number, name: string): void {
  if (bytes > LIMITS.fileBytes) throw new UserError(`${name} is over the limit of 256 MB per input file.`);
}

/** The text of a file that was picked or dropped. `FileReader`, unlike `Blob.text`, follows a UTF-16 mark. */
export function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    requireSizeLimit(file.size, file.name);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new UserError(`${file.name} could not be read. Is it a folder?`));
    reader.readAsText(file);
  });
}
