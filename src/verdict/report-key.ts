import type { ItemsFile } from '../model/item.ts';

/**
 * Names a report by what its decisions are about: the run, and each row's question, statements, answers and verdict.
 * A new title, an applied grade or other wording on the cards leaves the saved decisions in place.
 */
export function reportKey({ run, items }: Pick<ItemsFile, 'run' | 'items'>): string {
  // Two 32-bit multiplicative hashes: `crypto.subtle` is missing on plain http, and nothing here is secret.
  const state = Int32Array.of(0x811c9dc5, items.length);
  mix(state, run);
  for (const { row, status, keep_allowed, fix, question, expected, answer, sql_yours, sql_agami } of items) {
    const verdict = `${row} ${status} ${keep_allowed} ${fix}`;
    for (const text of [verdict, question, expected, answer, sql_yours, sql_agami]) mix(state, text);
  }
  return Array.from(state, (half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function mix(state: Int32Array, given: string | null | undefined): void {
  const text = given ?? '';
  let a = Math.imul(state[0]! ^ text.length, 0x01000193);
  let b = state[1]!;
  for (let n = 0; n < text.length; n++) {
    const code = text.charCodeAt(n);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul((b << 5) | (b >>> 27), 0x9e3779b1) ^ code;
  }
  state[0] = a;
  state[1] = b;
}
