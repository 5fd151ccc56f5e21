import type { Dialect } from '../../model/database.ts';
import { column, name, text, verbatim } from '../../sql/build.ts';
import { visibleName } from '../../sql/names.ts';
import { printExpr, printName, printQuery } from '../../sql/print.ts';
import { restyle } from '../../sql/restyle.ts';
import type { Expr, Query, Select, Source, Statement } from '../../sql/tree.ts';
import { allQueries, expressionsOf, resolved } from '../../sql/walk.ts';
import type { MadeUp, Row } from './keys.ts';
import type { Field, Schema, Table } from './schema.ts';
import type { Value } from './values.ts';

/** No statement that ran can hold this character. */
const GAP = '\0';

const MYSQL_CASTS: Partial<Record<Field['type'], string>> = {
  integer: 'SIGNED',
  float: 'DOUBLE',
  single: 'FLOAT',
  date: 'DATE',
  timestamp: 'DATETIME',
};

/** Both queries read the same rows, often several times. */
const inlined = new WeakMap<Row[], string>();

/** A query as it reads a made-up database. */
export type Rewritten = (database: MadeUp) => string;

/** Puts rows in place of every table. `changes` are queries to print in place of others. */
export function rewrite(statement: Statement, schema: Schema, changes?: Map<Query, Query>): Rewritten {
  const { query, dialect } = statement;
  const tables = [...schema.tables.values()];
  const replace = new Map<Query | Source | Expr, Query | Source | Expr>(changes);
  const queries = allQueries(query);
  for (const source of queries.flatMap((inner) => (inner.kind === 'select' ? inner.sources : []))) {
    if (!source.table) continue;
    const call = verbatim(GAP + tables.indexOf(schema.tables.get(source.table)!) + GAP);
    replace.set(source, { ...source, from: { kind: 'function', call }, alias: visibleName(source) });
  }
  for (const inner of dialect === 'postgres' || dialect === 'mysql' ? queries : []) {
    const changed = changes?.get(inner) ?? inner;
    if (changed.kind === 'select') replace.set(inner, withDependentsGrouped(changed, schema));
  }
  const nodes = queries.flatMap(expressionsOf);
  for (const node of nodes) {
    if (node.kind === 'column' && node.source && node.qualifiers.length > 1)
      replace.set(node, { ...node, qualifiers: node.qualifiers.slice(-1) });
  }
  const printed = printQuery(query, { dialect, replace });
  // Where the parser cannot print some syntax faithfully, the person's own spelling of it has to run.
  const isMisprinted = nodes.some((node) => node.kind === 'template' && node.fingerprint);
  const pieces = (isMisprinted ? restyle(statement, printed) : printed).split(GAP);
  return (database) =>
    pieces
      .map((piece, index) => {
        const table = index % 2 ? tables[Number(piece)]! : undefined;
        if (!table) return piece;
        const rows = database.get(table)!;
        if (!inlined.has(rows)) inlined.set(rows, inlineTable(table, rows, dialect));
        return inlined.get(rows);
      })
      .join('');
}

/** Grouping by a table's key lets a query name its other columns. Inline rows have no key, so those are grouped too. */
function withDependentsGrouped(select: Select, { tables }: Schema): Select {
  const keys = select.groupBy.map(resolved);
  if (keys.some((key) => key.kind === 'template' && /ROLLUP|CUBE|GROUPING/.test(key.pieces.join()))) return select;
  const dependents = select.sources.flatMap((source) => {
    const table = source.table && tables.get(source.table);
    const isGroupKey = (field: Field): boolean =>
      field.required &&
      keys.some((key) => key.kind === 'column' && key.source === source && key.column?.name === field.name);
    if (!table?.keys.some((key) => key.every(isGroupKey))) return [];
    const named = [...(select.expanded ?? []).map(({ expr }) => expr), ...allQueries(select).flatMap(expressionsOf)];
    const read = new Set(
      named.flatMap((node) => (node.kind === 'column' && node.source === source && node.column) || []),
    );
    return [...read].map((dependent) => column(name(dependent.name, true), visibleName(source)!));
  });
  return { ...select, groupBy: [...select.groupBy, ...dependents] };
}

export function tablePath({ stored }: Table, dialect: Dialect): string {
  return [stored.schema, stored.name].map((part) => printName(name(part, true), dialect)).join('.');
}

/** The first SELECT reads no row. It gives the columns the names, types and collations of the real ones. */
function inlineTable(table: Table, rows: Row[], dialect: Dialect): string {
  const fields = table.stored.columns.flatMap((stored) =>
    table.fields.filter((field) => (field.read || field.checked) && field.name === stored.name),
  );
  const names = fields.map((field) => printName(name(field.name, true), dialect));
  const shape = `SELECT ${names.join(', ')} FROM ${tablePath(table, dialect)} WHERE 1 = 0`;
  if (!rows.length) return `(${shape})`;
  const cells = (row: Row, print: (value: string, field: Field) => string): string =>
    fields.map((field) => print(printValue(row.get(field) ?? null, dialect), field)).join(', ');
  if (dialect !== 'sqlite') {
    const selects = rows.map((row) => `SELECT ${cells(row, (value, field) => typed(value, field, dialect))}`);
    return `(${[shape, ...selects].join(' UNION ALL ')})`;
  }
  const columns = fields.map((field, index) => withAffinity(`column${index + 1}`, field));
  const values = rows.map((row) => `(${cells(row, (value) => value)})`);
  // The LIMIT keeps SQLite from planning the query once for each side of each UNION.
  return `(${shape} UNION ALL SELECT ${columns.join(', ')} FROM (VALUES ${values.join(', ')}) LIMIT -1)`;
}

function printValue(value: Value, dialect: Dialect): string {
  return typeof value === 'string' ? printExpr(text(value), { dialect }) : String(value).toUpperCase();
}

function typed(value: string, { type, declaredType }: Field, dialect: Dialect): string {
  if (dialect !== 'mysql') return `CAST(${value} AS ${declaredType})`;
  const target = /unsigned/i.test(declaredType) && type === 'integer' ? 'UNSIGNED' : MYSQL_CASTS[type];
  return target ? `CAST(${value} AS ${target})` : value;
}

/** SQLite compares by a column's affinity, and a UNION keeps that only where its sides have the same. */
function withAffinity(value: string, { declaredType }: Field): string {
  const affinity = affinityOf(declaredType || 'BLOB');
  if (affinity !== 'NUMERIC' && affinity !== 'BLOB') return `CAST(${value} AS ${affinity})`;
  // A cast would make 2025 of a date. A subquery has the value of its first row and the affinity of its last SELECT.
  return `(SELECT ${value} UNION ALL SELECT CAST(NULL AS ${affinity}))`;
}

function affinityOf(type: string): string {
  if (/int/i.test(type)) return 'INTEGER';
  if (/char|clob|text/i.test(type)) return 'TEXT';
  if (/blob/i.test(type)) return 'BLOB';
  return /real|floa|doub/i.test(type) ? 'REAL' : 'NUMERIC';
}
