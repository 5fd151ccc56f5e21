import type { DuckDBConnection } from '@duckdb/node-api';
import { quotedName } from '../quoting.ts';
import type { RawTable } from './csv-types.ts';

/** Takes out what a spreadsheet or a typist adds around the data. Returns the names of the columns to keep. */
export async function tidy(
  connection: DuckDBConnection,
  { table, names }: RawTable,
  header: string[],
): Promise<string[]> {
  const holds = async (sql: string): Promise<boolean> =>
    (await connection.runAndReadAll(sql)).getRows()[0]?.[0] === true;
  const columns = names.map(quotedName);

  const isSpaced = header.length > 1 && header.slice(1).every((cell) => cell.startsWith(' '));
  if (isSpaced) {
    await connection.run(
      `UPDATE ${table} SET ${columns.map((name) => `${name} = nullif(ltrim(${name}), '')`).join(', ')}`,
    );
  }

  // A row of totals would double every sum. It goes only where its label and its arithmetic both say what it is.
  const isLast = `rowid = (SELECT max(rowid) FROM ${table})`;
  const isLabelled = `regexp_full_match(trim(coalesce(${columns.join(', ')})), '(?i)(grand )?(totals?|sum):?')`;
  if (await holds(`SELECT ${isLabelled} FROM ${table} WHERE ${isLast}`)) {
    const sums = columns.flatMap((column) => ['.', ','].map((mark) => addsUp(column, mark, isLast)));
    if (await holds(`SELECT ${sums.join(' OR ')} FROM ${table}`))
      await connection.run(`DELETE FROM ${table} WHERE ${isLast}`);
  }

  // A separator at the end of each line makes a column with no name and no values.
  const isTrailing = !header.at(-1)!.trim() && (await holds(`SELECT count(${columns.at(-1)}) = 0 FROM ${table}`));
  return isTrailing ? names.slice(0, -1) : names;
}

function addsUp(column: string, decimalMark: string, isLast: string): string {
  const value = `TRY_CAST(replace(regexp_replace(${column}, '[^-0-9${decimalMark}]', '', 'g'), ',', '.') AS DOUBLE)`;
  const [total, parts] = [isLast, `NOT ${isLast}`].map((rows) => `sum(${value}) FILTER (${rows})`);
  return `abs(${total} - ${parts}) <= 0.0001 * abs(${total})`;
}
