import type { CatalogQueries } from '../catalog.ts';
import { typeOf } from './values.ts';

export const CATALOG: CatalogQueries = {
  searchPath:
    "SELECT unnest(if(list_contains(path, 'main'), path, path || ['main'])) FROM (SELECT current_schemas(false) path)",
  columns: `
    SELECT schema_name, table_name, table_oid IN (SELECT view_oid FROM duckdb_views()), column_name, data_type,
      NOT is_nullable, data_type
    FROM duckdb_columns() WHERE database_name = current_database() AND NOT internal
    ORDER BY schema_name, table_name, column_index`,
  keys: `
    SELECT schema_name, table_name, key, kind, own, schema_name, parent, other FROM (
      SELECT schema_name, table_name, constraint_index::VARCHAR AS key, lower(constraint_type[1]) AS kind,
        unnest(constraint_column_names) AS own, referenced_table AS parent, unnest(referenced_column_names) AS other,
        generate_subscripts(constraint_column_names, 1) AS place
      FROM duckdb_constraints()
      WHERE database_name = current_database() AND constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
      UNION ALL
      SELECT schema_name, table_name, index_name, 'u', trim(unnest(names), '"'), NULL, NULL, generate_subscripts(names, 1)
      FROM (SELECT *, TRY_CAST(expressions AS VARCHAR[]) AS names FROM duckdb_indexes())
      WHERE database_name = current_database() AND is_unique)
    ORDER BY key, place`,
  typeOf: (name) => typeOf(name as string),
};
