import type { Dialect } from '../model/database.ts';
import { tokenize } from '../text/sql-lexer.ts';

function anyWord(...names: string[]): RegExp {
  return new RegExp(`\\b(?:${names.join('|')})\\b`, 'i');
}

/**
 * What a read-only transaction lets through although it reaches past the transaction, and the ways to hide a call
 * to it. These are matched in the raw text, so that no quoting or comment gets round them.
 */
const PATTERNS: Partial<Record<Dialect, RegExp[]>> = {
  postgres: [
    anyWord('pg_(?:terminate|cancel)_backend', 'pg_logical_emit_message', 'pg_\\w+_replication_slot'),
    anyWord('dblink(?:_(?:connect|connect_u|exec|open|send_query))?', 'lo_(?:import|export)'),
    anyWord('pg_read_(?:binary_)?file', 'pg_ls_dir', 'pg_stat_file', 'pg_file_(?:write|rename|unlink)'),
    anyWord('query_to_xml\\w*', 'ts_stat', 'ts_rewrite'),
    /\bU&"/i,
  ],
  mysql: [anyWord('load_file'), /\/\*M?!/],
  duckdb: [anyWord('(?:en|dis)able_(?:logging|profiling)', '\\w+_external_resource(?:_type)?')],
};

export function sideEffectOf(sql: string, dialect: Dialect): string | undefined {
  for (const pattern of PATTERNS[dialect] ?? []) {
    const found = pattern.exec(sql);
    if (found) return found[0];
  }
  if (dialect !== 'mysql' || !/into/i.test(sql)) return undefined;
  return tokenize(sql, dialect).some(({ text }) => text.toLowerCase() === 'into') ? 'INTO' : undefined;
}
