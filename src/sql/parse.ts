import { setFlagsFromString } from 'node:v8';
import type { Catalog } from '../model/catalog.ts';
import type { Dialect } from '../model/database.ts';
import { messageOf } from '../model/user-error.ts';
import { WorkerHost } from '../workers/worker-host.ts';
import { bind } from './bind.ts';
import type { ParseReply, ParseRequest } from './parser/parser.worker.ts';
import { Unreadable, type Query, type Statement } from './tree.ts';

const TIMEOUT_MS = 20_000;

/** Deep nesting can wreck the parser's memory, so it lives in a worker that can be replaced. */
const parser = new WorkerHost<null, ParseRequest, ParseReply>('parser', null);

let loading: Promise<void> | undefined;

/**
 * Loads the parser without V8's optimising compiler, which would spend two seconds on its huge functions to save a
 * twentieth of a millisecond on each statement. The setting is the whole process's, so load SQLite only afterwards.
 */
export function loadParser(): Promise<void> {
  return (loading ??= (async () => {
    setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
    await parser.call({ sql: 'SELECT 1', dialect: 'sqlite' }, TIMEOUT_MS).catch(() => {});
    setFlagsFromString('--wasm-dynamic-tiering');
  })());
}

/** Parses a query and resolves its names against the catalog. It never rejects. */
export async function parse(text: string, dialect: Dialect, catalog: Catalog): Promise<Statement | Unreadable> {
  try {
    const reply = await parser.call({ sql: text, dialect }, TIMEOUT_MS);
    if ('unreadable' in reply) return new Unreadable(reply.unreadable);
    const query = JSON.parse(reply.tree) as Query;
    bind(query, dialect, catalog);
    return { text, dialect, query, catalog };
  } catch (error) {
    return new Unreadable(error instanceof RangeError ? 'it is nested too deeply' : messageOf(error));
  }
}
