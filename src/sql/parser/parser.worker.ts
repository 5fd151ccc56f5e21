import type { Dialect } from '../../model/database.ts';
import { serve } from '../../workers/serve.ts';
import { Unreadable } from '../tree.ts';
import { convertQuery } from './convert-query.ts';
import { parseRaw } from './polyglot.ts';
import type { Raw } from './raw.ts';
import { respelled } from './respell.ts';

export interface ParseRequest {
  sql: string;
  dialect: Dialect;
}

/** The tree as JSON, which crosses between threads faster than the objects do. */
export type ParseReply = { tree: string } | { unreadable: string };

serve<null, ParseRequest, ParseReply>(({ sql, dialect }) => {
  try {
    return { tree: JSON.stringify(convertQuery(parsed(sql, dialect), { dialect, convertQuery })) };
  } catch (error) {
    if (error instanceof Unreadable) return { unreadable: error.message };
    throw error;
  }
});

function parsed(sql: string, dialect: Dialect): Raw {
  try {
    return parseRaw(respelled(sql, dialect, true), dialect);
  } catch (error) {
    // Some syntax after a call is taken only where the parser knows the function.
    if (error instanceof Unreadable) return parseRaw(respelled(sql, dialect, false), dialect);
    throw error;
  }
}
