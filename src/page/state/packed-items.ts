import type { Item } from '../../model/item.ts';
import { CHUNK_ITEMS, chunkId } from '../../model/packed-report.ts';
import type { ItemStore } from './item-store.ts';

/** Reads the items that a report holds in its own HTML. They stay text until asked for, which keeps the heap small. */
export function packedItems(first: Item[]): ItemStore {
  const lines: (string[] | undefined)[] = [];
  const unpacking: Promise<void>[] = [];
  const chunkOf = (position: number): number => Math.floor((position - first.length) / CHUNK_ITEMS);

  async function unpackChunk(chunk: number): Promise<void> {
    lines[chunk] = (await chunkText(chunk)).split('\n');
  }

  return {
    peek(position) {
      if (position < first.length) return first[position];
      const line = lines[chunkOf(position)]?.[(position - first.length) % CHUNK_ITEMS];
      return line === undefined ? undefined : (JSON.parse(line) as Item);
    },
    unpack: (position) => (unpacking[chunkOf(position)] ??= unpackChunk(chunkOf(position))),
  };
}

async function chunkText(chunk: number): Promise<string> {
  if (document.readyState === 'loading') {
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
  }
  try {
    const binary = atob(document.getElementById(chunkId(chunk))!.textContent);
    const bytes = new Uint8Array(binary.length);
    for (let n = 0; n < binary.length; n++) bytes[n] = binary.charCodeAt(n);
    const pieces: Uint8Array[] = [];
    const reader = new Response(bytes).body!.pipeThrough(new DecompressionStream('gzip')).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) pieces.push(read.value);
    const decoder = new TextDecoder();
    return pieces.map((piece) => decoder.decode(piece, { stream: true })).join('');
  } catch (cause) {
    throw new Error(
      'Part of this report is missing or damaged, so some rows cannot be shown. Get a new copy of the file.',
      { cause },
    );
  }
}
