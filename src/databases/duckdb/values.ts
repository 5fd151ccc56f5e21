import type { DuckDBBlobValue, DuckDBTimestampTZValue, DuckDBValue } from '@duckdb/node-api';
import type { Cell, ValueType } from '../../model/result-set.ts';
import { bytesCell, integerCell, timestampCell } from '../cells.ts';

const TYPES: [RegExp, ValueType][] = [
  [/\]$/, 'other'],
  [/^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/, 'integer'],
  [/^DECIMAL/, 'decimal'],
  [/^DOUBLE$/, 'float'],
  [/^FLOAT$/, 'single'],
  [/^(?:VARCHAR|ENUM)/, 'text'],
  [/^BOOLEAN$/, 'boolean'],
  [/^DATE$/, 'date'],
  [/^TIMESTAMP/, 'timestamp'],
];

/** None is given a NULL. A value with a zone is printed with its offset, which `timestampCell` takes off. */
const CONVERTERS: Partial<Record<ValueType, (value: never) => Cell>> = {
  integer: (value: number | bigint) => (typeof value === 'bigint' ? integerCell(value) : value),
  float: Number,
  single: shortestSingle,
  boolean: Boolean,
  timestamp: (value: DuckDBTimestampTZValue) => timestampCell(value.toString()),
};

export function typeOf(name: string): ValueType {
  return TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
}

export function converterOf(typeName: string): (value: DuckDBValue) => Cell {
  if (typeName === 'BLOB') return (value) => bytesCell((value as DuckDBBlobValue).bytes);
  return (CONVERTERS[typeOf(typeName)] ?? String) as (value: DuckDBValue) => Cell;
}

/** 0.1 rather than 0.10000000149, as the servers print it. */
function shortestSingle(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
