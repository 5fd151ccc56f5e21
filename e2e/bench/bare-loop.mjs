// What a run is measured against: it only executes both statements of each row, on the same driver.
import fs from 'node:fs';
import path from 'node:path';
import initSqlJs from 'sql.js';

const [sheet, folder] = process.argv.slice(2);
const { Database } = await initSqlJs();
const databases = new Map();
for (const { db, sql, ai_sql } of JSON.parse(fs.readFileSync(sheet, 'utf8'))) {
  if (!databases.has(db)) databases.set(db, new Database(fs.readFileSync(path.join(folder, `${db}.sqlite`))));
  for (const statement of [sql, ai_sql]) databases.get(db).exec(statement);
}
