import { signal } from '@preact/signals';

/** What went wrong. It stays until it is dismissed. */
export const problem = signal<string | null>(null);

/** What the last action did. */
export const notice = signal('');

const NOTICE_MS = 5000;
let timer: ReturnType<typeof setTimeout>;

export function announce(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.value = ''), NOTICE_MS);
}
