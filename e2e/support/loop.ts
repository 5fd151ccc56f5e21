import fs from 'node:fs';
import path from 'node:path';
import { fixture, readJson, reconcile, scratch } from './command.ts';

export const count = (table: string) => `SELECT COUNT(*) FROM ${table}`;
export const agreeing = (table: string) => ({
  question: `How many ${table}?`,
  sql: count(table),
  ai_sql: count(table),
});
export const differing = (table: string) => ({ ...agreeing(table), ai_sql: 'SELECT 123456' });

/** A folder in which a test makes runs and applies decisions to them. */
export function workspace() {
  const cwd = scratch();
  const at = (...parts: string[]) => path.join(cwd, ...parts);
  const call = (args: string[], options = {}) => reconcile(args, { cwd, ...options });
  const run = (out: string, input: object[] | string, ...args: string[]) => {
    if (typeof input !== 'string') fs.writeFileSync(at('rows.json'), JSON.stringify(input));
    const file = typeof input === 'string' ? input : 'rows.json';
    return call(['run', file, '--db', fixture('store.sql'), '--out', out, ...args]);
  };
  const decisionsFor = (out: string, decisions: object[]) =>
    JSON.stringify({ version: 1, run: readJson(at(out, 'run.json')).run, decisions });
  return {
    at,
    call,
    run,
    decisionsFor,
    apply: (out: string, decisions: object[], env = {}) =>
      call(['apply', '-', '--run', out, '--to', 'kept'], { input: decisionsFor(out, decisions), env }),
    read: (file: string) => fs.readFileSync(at(file), 'utf8'),
    edit: (file: string, change: (text: string) => string) =>
      fs.writeFileSync(at(file), change(fs.readFileSync(at(file), 'utf8'))),
    /** The rows that `run` would read from a file. */
    rowsIn: async (file: string) => JSON.parse((await call(['intake', file])).stdout).rows,
    contents: (folder: string) =>
      Object.fromEntries(fs.readdirSync(at(folder)).map((name) => [name, fs.readFileSync(at(folder, name), 'utf8')])),
  };
}
