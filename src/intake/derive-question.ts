import type { EvidenceRow } from '../model/evidence.ts';

/** Gives a question to every row that has none. */
export function withQuestions(rows: EvidenceRow[], context?: string): EvidenceRow[] {
  const scope = context?.trim() ? ` (${context.trim()})` : '';
  return rows.map((row) =>
    row.question ? row : { ...row, question: `What is the ${row.label ?? 'result'}${scope}?`, question_derived: true },
  );
}
