import type { Cell, ValueType } from '../../model/result-set.ts';
import { integerCell, timestampCell } from '../cells.ts';

/** By the fixed ids of the built-in types. */
const TYPES: Record<number, ValueType> = {
  16: 'boolean',
  18: 'text', // "char"
  19: 'text', // name
  20: 'integer',
  21: 'integer',
  23: 'integer',
  25: 'text',
  26: 'integer', // oid
  700: 'single',
  701: 'float',
  790: 'decimal', // money
  1042: 'text', // character(n)
  1043: 'text',
  1082: 'date',
  1114: 'timestamp',
  1184: 'timestamp',
  1700: 'decimal',
};
const [MONEY, PADDED_TEXT] = [790, 1042];

type Parser = (text: string) => Cell;

const PARSERS: Partial<Record<ValueType, Parser>> = {
  boolean: (text) => text === 't',
  integer: integerCell,
  single: Number,
  float: Number,
  timestamp: timestampCell,
};

export function typeOf(id: number): ValueType {
  return TYPES[id] ?? 'other';
}

export function parserOf(id: number): Parser {
  if (id === MONEY) return moneyCell;
  // PostgreSQL gives the padding no meaning, and drops it in any cast.
  if (id === PADDED_TEXT) return (text) => text.trimEnd();
  return PARSERS[typeOf(id)] ?? String;
}

/** Money is printed in the server's locale: `-$1,234.50`, `1.234,50 €`, `($5.00)`. */
function moneyCell(text: string): string {
  const [, whole = '', cents] = /^(.*?)(?:[.,](\d{1,2})\D*)?$/.exec(text)!;
  return `${/[-(]/.test(text) ? '-' : ''}${whole.replace(/\D/g, '')}${cents ? `.${cents}` : ''}`;
}
