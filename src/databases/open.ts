import { statSync } from 'node:fs';
import type { DatabaseSource } from '../model/database.ts';
import { UserError } from '../model/user-error.ts';
import type { OpenOptions } from './options.ts';
import { openSqliteFile, openSqliteFolder, openSqliteScript, sqliteFilesIn } from './sqlite/source.ts';

/** Opens what `--db` names. Whatever is wrong with it is a `UserError` now, not a failure on every row. */
export async function openDatabases(targets: string[], options: OpenOptions): Promise<DatabaseSource> {
  const [target] = targets;
  if (!target || targets.length > 1) throw new UserError('give one database with --db');
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`there is no database at ${target}`);
  if (stats.isDirectory()) return openSqliteFolder(target, sqliteFilesIn(target), options);
  return /\.sql$/i.test(target) ? openSqliteScript(target, options) : openSqliteFile(target, options);
}
