import type { Catalog } from '../../model/catalog.ts';
import type { Database, Dialect } from '../../model/database.ts';
import { parse } from '../../sql/parse.ts';
import { Unreadable, type Expr } from '../../sql/tree.ts';
import { columnsIn, within } from '../../sql/walk.ts';
import { isCode, tokenize } from '../../text/sql-lexer.ts';
import { isFunction } from './estimate.ts';
import { tablePath } from './inline.ts';
import { fieldOf, type Field, type Schema, type Table } from './schema.ts';

/** Each gives rows of what it is, its schema, its name or its table's, and its text. */
const DEFINITIONS: Record<Dialect, string> = {
  sqlite: `SELECT 'check', 'main', name, sql FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%check%'`,
  duckdb: `
    SELECT 'function', schema_name, function_name, '' FROM duckdb_functions() WHERE NOT internal
    UNION ALL SELECT 'check', schema_name, table_name, constraint_text FROM duckdb_constraints()
    WHERE constraint_type = 'CHECK'`,
  postgres: `
    SELECT 'function', '', proname::text, '' FROM pg_proc p JOIN pg_language l ON l.oid = prolang
    WHERE pronamespace <> 'pg_catalog'::regnamespace AND NOT (provolatile = 'i' AND lanname IN ('c', 'internal'))
    UNION ALL SELECT 'check', nspname::text, relname::text, pg_get_constraintdef(k.oid) FROM pg_constraint k
    JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace WHERE contype = 'c'
    UNION ALL SELECT 'enum', '', format_type(enumtypid, NULL),
      'enum(' || string_agg(quote_literal(enumlabel), ',' ORDER BY enumsortorder) || ')' FROM pg_enum GROUP BY enumtypid`,
  mysql: `SELECT 'function', '', routine_name, '' FROM information_schema.routines WHERE routine_schema <> 'sys'`,
};

/** MariaDB names the table of a check; MySQL only does in another view, whose constraint names are unique. */
const MYSQL_CHECKS = [
  `SELECT 'check', constraint_schema, table_name, CONCAT('CHECK (', check_clause, ')')
  FROM information_schema.check_constraints`,
  `SELECT 'check', constraint_schema, table_name, CONCAT('CHECK (', check_clause, ')')
  FROM information_schema.check_constraints JOIN information_schema.table_constraints
  USING (constraint_schema, constraint_name)`,
] as const;

/** How PostgreSQL stores `IN (…)`. */
const ANY_OF_ARRAY = /= ANY \((?:ARRAY\[([^\]]*)\]|\(ARRAY\[([^\]]*)\]\)::text\[\])\)/g;

type Definition = [what: 'function' | 'check' | 'enum', schema: string, name: string, text: string];

/** What a made-up database has to respect, beyond the catalog. */
export interface Definitions {
  /** The database's own functions, in lower case. Any of them may read a table. */
  functions: Set<string>;
  /** The conditions of CHECK constraints, by `schema.table`. */
  checks: Map<string, string[]>;
  enums: Map<string, string>;
}

const known = new WeakMap<Database, Promise<Definitions>>();

/** Read once for a database, and outside any row's budget, so that the order of the rows makes no difference. */
export function definitionsOf(database: Database): Promise<Definitions> {
  const definitions = known.get(database) ?? read(database);
  known.set(database, definitions);
  definitions.catch(() => known.delete(database));
  return definitions;
}

async function read(database: Database): Promise<Definitions> {
  const { dialect } = database;
  const results = [await database.query(DEFINITIONS[dialect])];
  if (dialect === 'mysql')
    results.push(await database.query(MYSQL_CHECKS[0]).catch(() => database.query(MYSQL_CHECKS[1])));
  const definitions: Definitions = { functions: new Set(), checks: new Map(), enums: new Map() };
  for (const [what, schema, name, text] of results.flatMap(({ rows }) => rows as Definition[])) {
    const key = `${schema}.${name}`;
    if (what === 'function') definitions.functions.add(name.toLowerCase());
    else if (what === 'enum') definitions.enums.set(name, text);
    else definitions.checks.set(key, [...(definitions.checks.get(key) ?? []), ...checksIn(text, dialect)]);
  }
  return definitions;
}

/** The bracketed condition after each CHECK. */
function checksIn(definition: string, dialect: Dialect): string[] {
  const tokens = tokenize(definition, dialect).filter(isCode);
  return tokens.flatMap(({ kind, text }, index) => {
    if (kind !== 'word' || text.toLowerCase() !== 'check' || tokens[index + 1]?.text !== '(') return [];
    let depth = 0;
    const last = tokens
      .slice(index + 1)
      .find((token) => !(depth += Number(token.text === '(') - Number(token.text === ')')));
    return last ? definition.slice(tokens[index + 1]!.start, last.start + 1).replace(ANY_OF_ARRAY, 'IN ($1$2)') : [];
  });
}

/** Adds the checks and the labels of enums to the schema. Returns a table whose checks cannot be read, if there is one. */
export async function constrain(
  schema: Schema,
  { checks, enums }: Definitions,
  catalog: Catalog,
): Promise<Table | null> {
  const { dialect } = schema;
  for (const table of schema.tables.values()) {
    const conditions = checks.get(`${table.stored.schema}.${table.stored.name}`);
    if (conditions?.length) {
      const sql = `SELECT 1 FROM ${tablePath(table, dialect)} WHERE ${conditions.toSorted().join(' AND ')}`;
      const statement = await parse(sql, dialect, catalog);
      if (statement instanceof Unreadable || statement.query.kind !== 'select') return table;
      table.checks = { ...statement, query: statement.query };
      markChecked(table, statement.query.where);
    }
    for (const field of table.fields) {
      const type = enums.get(field.declaredType) ?? field.declaredType;
      if (!/^enum\(.*\)$/is.test(type)) continue;
      field.labels = [...type.matchAll(/'((?:[^']|'')*)'/g)].map(([, label]) => label!.replaceAll("''", "'"));
    }
  }
  return null;
}

function markChecked(table: Table, condition: Expr | null): void {
  const fieldsIn = (expr: Expr | null): Field[] =>
    columnsIn(expr).flatMap(({ column }) => (column ? fieldOf(table, column.name) : []));
  for (const field of fieldsIn(condition)) field.checked = true;
  // MariaDB's JSON is text with a check.
  const holdJson = within(condition).filter((node) => isFunction(node, /^JSON_VALID$/));
  for (const field of holdJson.flatMap(fieldsIn)) Object.assign(field, { type: 'other', declaredType: 'json text' });
}
