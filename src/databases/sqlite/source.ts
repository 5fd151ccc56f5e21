import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Database, DatabaseSource } from '../../model/database.ts';
import { UserError } from '../../model/user-error.ts';
import { listed } from '../../text/wording.ts';
import type { OpenOptions } from '../options.ts';
import { WasmSqlite } from './wasm.ts';

const EXTENSION = /\.(?:sqlite3?|db)$/i;
const EXTENSIONS = ['.sqlite', '.sqlite3', '.db'];

/** The SQLite files of a folder by their names: `NAME.sqlite` and `NAME/NAME.sqlite`. */
export function sqliteFilesIn(folder: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const entry of readdirSync(folder).toSorted()) {
    if (entry.startsWith('.')) continue;
    const nested = EXTENSIONS.map((extension) => path.join(folder, entry, entry + extension)).find(existsSync);
    if (nested) files.set(entry, nested);
    else if (EXTENSION.test(entry)) files.set(entry.replace(EXTENSION, ''), path.join(folder, entry));
  }
  return files;
}

export async function openSqliteScript(file: string, { timeoutMs }: OpenOptions): Promise<DatabaseSource> {
  const wasm = new WasmSqlite();
  wasm.start();
  await wasm.loadScript(file, new TextDecoder().decode(readFileSync(file)));
  const database = wasm.database(undefined, timeoutMs);
  return { open: () => Promise.resolve(database), close: () => wasm.close() };
}

export async function openSqliteFile(file: string, options: OpenOptions): Promise<DatabaseSource> {
  const files = new SqliteFiles(options);
  const database = await files.open(file);
  return { open: () => Promise.resolve(database), close: () => files.close() };
}

export function openSqliteFolder(folder: string, names: Map<string, string>, options: OpenOptions): DatabaseSource {
  const files = new SqliteFiles(options);
  return { open: async (name) => files.open(chosenFile(folder, names, name)), close: () => files.close() };
}

/** A row's `db` is only ever looked up among the folder's names, so it cannot lead out of the folder. */
function chosenFile(folder: string, files: Map<string, string>, name: string | undefined): string {
  const exact = name && files.get(name);
  if (exact) return exact;
  const names = [...files.keys()];
  const wanted = name?.trim().replace(EXTENSION, '').toLowerCase();
  const fitting = wanted ? names.filter((known) => known.toLowerCase() === wanted) : names;
  if (fitting.length === 1) return files.get(fitting[0]!)!;
  const known = listed(names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names);
  const fault = wanted ? `there is no database "${name}"` : 'the row has no db column to choose a database';
  throw new UserError(`${fault} in ${folder}, which holds ${known}`);
}

class SqliteFiles {
  readonly #options: OpenOptions;
  readonly #wasm = new WasmSqlite();
  readonly #opened = new Map<string, Promise<Database>>();

  constructor(options: OpenOptions) {
    this.#options = options;
    this.#wasm.start();
  }

  open(file: string): Promise<Database> {
    if (!this.#opened.has(file)) this.#opened.set(file, this.#open(file));
    return this.#opened.get(file)!;
  }

  close(): Promise<void> {
    return this.#wasm.close();
  }

  async #open(file: string): Promise<Database> {
    const database = this.#wasm.database(path.resolve(file), this.#options.timeoutMs);
    await database.query('SELECT count(*) FROM sqlite_schema').catch((error: Error) => {
      throw new UserError(`${file} cannot be read as a SQLite database: ${error.message}`);
    });
    return database;
  }
}
