import type { Dialect } from '../../model/database.ts';
import { tokenize, type Token } from '../../text/sql-lexer.ts';
import { serve } from '../../workers/serve.ts';
import { Unreadable } from '../tree.ts';
import { convertQuery } from './convert-query.ts';
import { parseRaw } from './polyglot.ts';

export interface ParseRequest {
  sql: string;
  dialect: Dialect;
}

/** The tree as JSON, which crosses between threads faster than the objects do. */
export type ParseReply = { tree: string } | { unreadable: string };

serve<null, ParseRequest, ParseReply>(({ sql, dialect }) => {
  try {
    return { tree: JSON.stringify(convertQuery(parseRaw(prepared(sql, dialect), dialect), { dialect, convertQuery })) };
  } catch (error) {
    if (error instanceof Unreadable) return { unreadable: error.message };
    throw error;
  }
});

/** Respells what the parser rejects or misreads: MySQL's `#` comments, hexadecimal numbers and DuckDB's `//`. */
function prepared(sql: string, dialect: Dialect): string {
  if (!/#|--|\/\*|\/\/|0x/i.test(sql)) return sql;
  const respelled = ({ kind, text }: Token, index: number, tokens: Token[]): string => {
    if (dialect === 'mysql' && kind === 'comment' && /^\/\*M?!/.test(text))
      throw new Unreadable('it has code in a comment');
    if (kind === 'comment') return ' ';
    if (dialect === 'sqlite' && kind === 'number' && /^0x/i.test(text)) return String(BigInt.asIntN(64, BigInt(text)));
    if (dialect !== 'duckdb' || text !== '/') return text;
    return tokens[index + 1]?.text === '/' ? ' DIV ' : tokens[index - 1]?.text === '/' ? '' : text;
  };
  return tokenize(sql, dialect).map(respelled).join('');
}
