import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Item, ItemsFile } from '../model/item.ts';
import { CHUNK_ITEMS, chunkId, LEAD_ID, LEAD_ITEMS, type Lead } from '../model/packed-report.ts';
import { indexOf } from '../verdict/report-index.ts';
import { reportKey } from '../verdict/report-key.ts';
import { reportTitle } from '../verdict/report-title.ts';

const gzip = promisify(zlib.gzip);

/** One self-contained HTML file. `model/packed-report.ts` describes what is in it. */
export async function renderReport({ items, ...fullHeader }: ItemsFile): Promise<Uint8Array> {
  const { findings, ...header } = fullHeader;
  const packing = Promise.all([readTemplate(), packChunks(items.slice(LEAD_ITEMS))]);
  const lead: Lead = {
    key: reportKey({ run: header.run, items }),
    header,
    index: indexOf(items, findings ?? []),
    items: items.slice(0, LEAD_ITEMS),
  };
  const [template, chunks] = await packing;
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

function dataBlock(id: string, text: string): string {
  return `<script type="text/plain" id="${id}">${text}</script>\n`;
}
