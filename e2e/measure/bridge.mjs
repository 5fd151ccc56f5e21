// How often the bridge closes. After a build:
//
//   node e2e/measure/bridge.mjs FOLDER [--db TARGET] [--list]
//
// FOLDER holds sheets (*.csv with question, sql, ai_sql and db) and, unless --db is given, a folder `databases`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { db: { type: 'string' }, list: { type: 'boolean' } },
});
const [folder] = positionals;
if (!folder) throw new Error('name the folder that holds the sheets');
const bin = path.resolve(import.meta.dirname, '../../dist/cli/reconcile.js');

function recordsOf(sheet) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'reconcile-measure-'));
  const out = path.join(scratch, 'run');
  try {
    const database = values.db ?? path.join(folder, 'databases');
    execFileSync(process.execPath, [bin, 'run', sheet, '--db', database, '--out', out, '--no-checks'], {
      stdio: 'pipe',
    });
    const lines = fs.readFileSync(path.join(out, 'rows.jsonl'), 'utf8').trim().split('\n');
    return lines.map((line) => JSON.parse(line)).sort((a, b) => a.row - b.row);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** Every table that a query names, in its subqueries too, however often. */
function tablesOf(sql) {
  const ctes = [...sql.matchAll(/(\w+)\s+AS\s*\(\s*SELECT/gi)].map(([, name]) => name.toLowerCase());
  const named = [...sql.matchAll(/(?<!EXTRACT\s*\(\s*\w+\s+)\b(?:FROM|JOIN)\s+["`]?([\w.]+)/gi)].map(([, name]) =>
    name.toLowerCase(),
  );
  return [...new Set(named.filter((name) => !ctes.includes(name)))].sort((a, b) => a.localeCompare(b)).join();
}

const isClosed = ({ explanation }) => explanation?.closes.length > 0;
const share = (rows) =>
  `${rows.filter(isClosed).length} of ${rows.length} (${Math.round((100 * rows.filter(isClosed).length) / (rows.length || 1))}%)`;

for (const name of fs.readdirSync(folder).filter((file) => file.endsWith('.csv'))) {
  const disagreeing = recordsOf(path.join(folder, name)).filter(
    ({ match, comparison }) => match === false && comparison,
  );
  const isPartly = ({ comparison }) => comparison.result_set?.data === 'partly';
  const different = disagreeing.filter((record) => !isPartly(record));
  const readsSameTables = ({ statement, sql }) => tablesOf(statement) === tablesOf(sql);
  console.log(name);
  console.log(`  different answer, same tables: ${share(different.filter(readsSameTables))}`);
  console.log(`  different answer, other tables: ${share(different.filter((record) => !readsSameTables(record)))}`);
  console.log(`  same rows, different columns: ${share(disagreeing.filter(isPartly))}`);
  console.log(`  out of budget: ${disagreeing.filter(({ explanation }) => explanation?.out_of_budget).length}`);
  if (!values.list) continue;
  for (const record of disagreeing) {
    const tables = readsSameTables(record) ? 'same tables' : 'other tables';
    console.log(`${record.row} (${tables}): ${record.explanation?.cause ?? 'not closed'}`);
    if (!isClosed(record)) console.log(`    yours: ${record.statement}\n    AI:    ${record.sql}`);
  }
}
