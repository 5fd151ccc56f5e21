import type { Database, Dialect } from '../../model/database.ts';
import { isCode, tokenize } from '../../text/sql-lexer.ts';

/** Each gives rows of what it is, its schema, its name or its table's, and its text. */
const DEFINITIONS: Record<Dialect, string> = {
  sqlite: `
    SELECT 'check', 'main', name, sql FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%check%'
    UNION ALL SELECT 'generated', 'main', t.name, c.name FROM sqlite_schema t, pragma_table_xinfo(t.name) c
    WHERE t.sql LIKE 'CREATE TABLE%' AND hidden > 1`,
  duckdb: `
    SELECT 'function', schema_name, function_name, '' FROM duckdb_functions() WHERE NOT internal
    UNION ALL SELECT 'check', schema_name, table_name, constraint_text FROM duckdb_constraints()
    WHERE constraint_type = 'CHECK'
    UNION ALL SELECT 'generated', t.schema_name, t.table_name, column_name
    FROM duckdb_tables() t JOIN duckdb_columns() USING (table_oid)
    WHERE contains(replace(sql, '"', ''), column_name || ' ' || data_type || ' GENERATED')`,
  postgres: `
    SELECT 'function', '', proname::text, '' FROM pg_proc p JOIN pg_language l ON l.oid = prolang
    WHERE pronamespace <> 'pg_catalog'::regnamespace AND NOT (provolatile = 'i' AND lanname IN ('c', 'internal'))
    UNION ALL SELECT 'check', nspname::text, relname::text, pg_get_constraintdef(k.oid) FROM pg_constraint k
    JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace WHERE contype = 'c'
    UNION ALL SELECT 'generated', nspname::text, relname::text, attname::text FROM pg_attribute
    JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace WHERE attgenerated <> ''
    UNION ALL SELECT 'enum', '', format_type(enumtypid, NULL),
      'enum(' || string_agg(quote_literal(enumlabel), ',' ORDER BY enumsortorder) || ')' FROM pg_enum GROUP BY enumtypid`,
  mysql: `
    SELECT 'function', '', routine_name, '' FROM information_schema.routines WHERE routine_schema <> 'sys'
    UNION ALL SELECT 'generated', table_schema, table_name, column_name FROM information_schema.columns
    WHERE generation_expression <> ''`,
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

type Definition = [what: 'function' | 'check' | 'generated' | 'enum', schema: string, name: string, text: string];

/** What a made-up database has to respect, beyond the catalog. */
export interface Definitions {
  /** The database's own functions, in lower case. Any of them may read a table. */
  functions: Set<string>;
  /** The conditions of CHECK constraints, by `schema.table`. */
  checks: Map<string, string[]>;
  /** As `schema.table.column`. */
  generated: Set<string>;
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
  const definitions: Definitions = { functions: new Set(), checks: new Map(), generated: new Set(), enums: new Map() };
  for (const [what, schema, name, text] of results.flatMap(({ rows }) => rows as Definition[])) {
    const key = `${schema}.${name}`;
    if (what === 'function') definitions.functions.add(name.toLowerCase());
    else if (what === 'generated') definitions.generated.add(`${key}.${text}`);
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
