import { QueryError, type Database, type QueryLimits, type TimedResult } from '../../model/database.ts';
import { messageOf, UserError } from '../../model/user-error.ts';
import { WorkerHost, WorkerTimeout } from '../../workers/worker-host.ts';
import { remembered } from '../catalog.ts';
import { asOutcome, limitsWithin, singleQuery, timedOut } from '../statement.ts';
import { readCatalog } from './catalog.ts';
import { unpack, type Failure, type PackedResult } from './packed-result.ts';
import type { WasmData, WasmReply, WasmRequest } from './sqlite-wasm.worker.ts';

const SCRIPT_TIMEOUT_MS = 600_000;

/** SQLite in a worker thread, on copies in memory. One worker serves any number of files. */
export class WasmSqlite {
  readonly #data: WasmData = {};
  readonly #host = new WorkerHost<WasmData, WasmRequest, WasmReply>('sqlite-wasm', this.#data);

  start(): void {
    this.#host.start();
  }

  /** Runs the script once. A worker that replaces this one is handed the result. */
  async loadScript(name: string, script: string): Promise<void> {
    const reply = await this.#host
      .call({ script }, SCRIPT_TIMEOUT_MS)
      .catch((error: unknown) => ({ message: messageOf(error) }));
    if ('message' in reply) throw new UserError(`${name} does not load into SQLite: ${reply.message}`);
    if ('image' in reply) this.#data.image = reply.image;
  }

  /** With no file, the database that the script made. */
  database(file: string | undefined, runTimeoutMs: number): Database {
    const query = async (sql: string, limits?: QueryLimits): Promise<TimedResult> => {
      const { timeoutMs, maxRows } = limitsWithin(runTimeoutMs, limits);
      const request = { file, sql: singleQuery(sql, 'sqlite'), maxRows };
      const reply = await this.#host.call(request, timeoutMs).catch((error: unknown) => {
        throw error instanceof WorkerTimeout ? timedOut(timeoutMs) : new QueryError('connection', messageOf(error));
      });
      return unpack(reply as PackedResult | Failure);
    };
    return {
      dialect: 'sqlite',
      query,
      catalog: remembered(() => readCatalog(query)),
      // The copy in memory never changes.
      snapshot: (statements) => Promise.all(statements.map((sql) => query(sql).catch(asOutcome))),
    };
  }

  close(): Promise<void> {
    return this.#host.close();
  }
}
