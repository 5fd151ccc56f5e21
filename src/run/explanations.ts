import type { Claims } from '../model/claims.ts';
import type { Database } from '../model/database.ts';
import type { EvidenceRow } from '../model/evidence.ts';
import type { RowRecord } from '../model/record.ts';
import { whyTheyDiffer } from './bridge.ts';
import type { SidesCompared } from './compare-sides.ts';
import type { RunSettings } from './settings.ts';
import type { Side } from './sides.ts';
import { whetherLuck } from './witness.ts';

type Explanations = Pick<RowRecord, 'explanation' | 'witness'>;

/** Why the answers differ, or whether their agreeing is luck. Neither can fail a row or change its verdict. */
export async function explanationsFor(
  evidence: EvidenceRow,
  yours: Side,
  theirs: Side,
  compared: SidesCompared,
  claims: Claims | null,
  database: Database | null,
  settings: RunSettings,
): Promise<Explanations> {
  const { answers } = compared;
  if (!settings.explain || !database || !answers || !('data' in answers)) return {};
  try {
    if (answers.data !== 'matches')
      return { explanation: await whyTheyDiffer(evidence, yours, theirs, compared, database, settings) };
    return { witness: await whetherLuck(yours, theirs, compared.options, claims, database) };
  } catch {
    return {};
  }
}
