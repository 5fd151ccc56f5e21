import { afterAll } from 'vitest';
import { openDatabases } from '../../src/databases/open.ts';
import type { Dialect } from '../../src/model/database.ts';
import { parse } from '../../src/sql/parse.ts';
import { Unreadable } from '../../src/sql/tree.ts';
import { fixture } from './command.ts';

const source = await openDatabases([fixture('store.sql')], { timeoutMs: 30_000 });
afterAll(() => source.close());

/** The small shop of `store.sql`, in SQLite. */
export const store = await source.open(undefined);

/** A statement bound to the shop's catalog. */
export async function statementOf(sql: string, dialect: Dialect = 'sqlite') {
  const statement = await parse(sql, dialect, await store.catalog());
  if (statement instanceof Unreadable) throw new Error(`${sql}: ${statement.message}`);
  return statement;
}
