import { QueryError } from '../model/database.ts';
import type { Part } from '../model/ledger.ts';
import type { ResultSet } from '../model/result-set.ts';

export function gradeRun(outcome: ResultSet | QueryError): Part {
  const base = { part: 'runs', kind: null, depends_on: [], evidence: {} };
  if (!(outcome instanceof QueryError)) return { ...base, verdict: 'confirmed', note: 'Your query runs.' };
  return { ...base, verdict: outcome.kind === 'invalid' ? 'query_defect' : 'unresolved', note: outcome.message };
}
