import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Item, ItemsFile } from '../model/item.ts';
import { CHUNK_ITEMS, chunkId, LEAD_ID, LEAD_ITEMS, type Lead } from '../model/packed-report.ts';
import { reportTitle } from '../verdict/report-title.ts';
import { indexOf } from '../verdict/report-index.ts';

const gzip = promisify(zlib.gzip);

/** One self-contained HTML file. `model/packed-report.ts` describes what is in it. */
export async function renderReport({ items, ...fullHeader }: ItemsFile): Promise<Uint8Array> {
  const { findings, ...header } = fullHeader;
  const [template, chunks] = await Promise.all([readTemplate(), packChunks(items.slice(LEAD_ITEMS))]);
  const first = items.slice(0, LEAD_ITEMS);
  const lead: Lead = {
    key: items.some(({ graded }) => graded)
      ? await keyBeforeGrades(header.run, items)
      : contentKey(header.run, first, chunks),
    header,
    index: indexOf(items, findings ?? []),
    items: first,
  };
  const slots: Record<string, string> = {
    title: `<title>${reportTitle(header).replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</title>`,
    lead: dataBlock(LEAD_ID, JSON.stringify(lead).replaceAll('<', '\\u003c')),
  };
  const [head, tail] = template.split('<!--chunks-->');
  // As bytes, since one accent would double a string of the whole report and slow its writing.
  return Buffer.concat([
    Buffer.from(head!.replace(/<!--(title|lead)-->/g, (_, name: string) => slots[name]!)),
    ...chunks.map((chunk, n) => Buffer.from(dataBlock(chunkId(n), chunk.toString('base64')), 'latin1')),
    Buffer.from(tail!),
  ]);
}

function readTemplate(): Promise<string> {
  return fs.readFile(createRequire(import.meta.url).resolve('#report-template'), 'utf8');
}

/** One item to a line, so that the page parses only the cards it draws. */
function packChunks(items: Item[]): Promise<Buffer[]> {
  const chunks: Promise<Buffer>[] = [];
  for (let start = 0; start < items.length; start += CHUNK_ITEMS) {
    const lines = items.slice(start, start + CHUNK_ITEMS).map((item) => JSON.stringify(item));
    // With room for its whole output, a chunk is packed on another thread while this one writes the next.
    chunks.push(gzip(lines.join('\n'), { chunkSize: 64 * 1024 }));
  }
  return Promise.all(chunks);
}

/** The same rows of the same run keep their saved decisions, whatever the title and whenever the file was written. */
function contentKey(run: string | null, first: Item[], chunks: Buffer[]): string {
  const hash = createHash('sha256').update(JSON.stringify([run, first]));
  // A gzip stream ends in the checksum and length of its text, which saves reading that text again.
  for (const chunk of chunks) hash.update(chunk.subarray(-8));
  return hash.digest('hex').slice(0, 16);
}

/** `apply` writes grades into a run's items, and that must not hide the decisions that were saved for it. */
async function keyBeforeGrades(run: string | null, items: Item[]): Promise<string> {
  const ungraded = items.map((item) => ({ ...item, graded: undefined }));
  return contentKey(run, ungraded.slice(0, LEAD_ITEMS), await packChunks(ungraded.slice(LEAD_ITEMS)));
}

function dataBlock(id: string, text: string): string {
  return `<script type="text/plain" id="${id}">${text}</script>\n`;
}
