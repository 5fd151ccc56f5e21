import type { ValueType } from '../../model/result-set.ts';
import type { CatalogQueries } from '../catalog.ts';

const TYPES: [RegExp, ValueType][] = [
  [/^(?:(?:tiny|small|medium|big)?int|year|bit)$/, 'integer'],
  [/^decimal$/, 'decimal'],
  [/^double$/, 'float'],
  [/^float$/, 'single'],
  [/char$|text$|^enum$|^set$/, 'text'],
  [/^date$/, 'date'],
  [/^datetime$|^timestamp$/, 'timestamp'],
];
const THEIRS = `(table_schema = database()
  OR table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys'))`;

/** Keys do not come from `table_constraints`, which MariaDB hides from a role that can only select. */
export const CATALOG: CatalogQueries = {
  searchPath: 'SELECT database()',
  columns: `
    SELECT table_schema, table_name,
      (table_schema, table_name) IN (
        SELECT DISTINCT table_schema, table_name FROM information_schema.tables WHERE table_type = 'VIEW' AND ${THEIRS}),
      column_name, CAST(column_type AS CHAR), is_nullable = 'NO', CAST(data_type AS CHAR)
    FROM information_schema.columns WHERE ${THEIRS}
    ORDER BY table_schema, table_name, ordinal_position`,
  keys: `
    SELECT table_schema, table_name, index_name, IF(index_name = 'PRIMARY', 'p', 'u'), column_name,
      NULL, NULL, NULL, seq_in_index AS place
    FROM information_schema.statistics WHERE non_unique = 0 AND ${THEIRS}
    UNION ALL
    SELECT table_schema, table_name, constraint_name, 'f', column_name,
      referenced_table_schema, referenced_table_name, referenced_column_name, ordinal_position
    FROM information_schema.key_column_usage WHERE referenced_table_name IS NOT NULL AND ${THEIRS}
    ORDER BY place, 3`,
  typeOf: (name) => TYPES.find(([pattern]) => pattern.test(String(name)))?.[1] ?? 'other',
};
