/** A number where that is exact. */
export function integerCell(value: bigint | string): number | bigint {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : BigInt(value);
}

export function bytesCell({ buffer, byteOffset, byteLength }: Uint8Array): string {
  return `\\x${Buffer.from(buffer, byteOffset, byteLength).toString('hex')}`;
}

const TIMESTAMP = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:\.(\d+))?(?:([+-])(\d\d)(?::(\d\d))?(?::(\d\d))?)?$/;

/** An engine's timestamp in the contract's form. One that has none, such as `infinity`, stays as it is. */
export function timestampCell(text: string): string {
  if (text.length === 19) return text;
  const match = TIMESTAMP.exec(text);
  if (!match) return text;
  const [, clock, fraction = '', sign, hours = 0, minutes = 0, seconds = 0] = match;
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const digits = fraction.replace(/0+$/, '');
  return shifted(clock!, -offset) + (digits && `.${digits.padEnd(6, '0')}`);
}

/** A timestamp without a zone, moved by some seconds. */
export function shifted(timestamp: string, seconds: number): string {
  if (!seconds) return timestamp;
  const moved = new Date(Date.parse(`${timestamp.slice(0, 19).replace(' ', 'T')}Z`) + seconds * 1000);
  return moved.toISOString().slice(0, 19).replace('T', ' ') + timestamp.slice(19);
}
