import * as v from 'valibot';
import type { Decision, Target } from '../model/decisions.ts';
import { AnswerGrade } from '../model/evidence.ts';
import type { Fix } from '../model/item.ts';
import { UserError } from '../model/user-error.ts';
import { RowNumber } from '../model/validate.ts';

/** A decision in the words of agami's paste-back block. */
export const PastedDecision = v.object({
  row: RowNumber,
  decision: v.picklist(['keep', 'fix', 'reword', 'change', 'nothing', ...AnswerGrade.options]),
  words: v.nullish(v.string()),
  sql: v.nullish(v.string()),
});
export type PastedDecision = v.InferOutput<typeof PastedDecision>;

export const PASTED_CHANGE: Record<Target, PastedDecision['decision']> = {
  query: 'fix',
  question: 'reword',
  semantic_model: 'change',
  examples: 'change',
};

export function toPasted({ row, decision, target, words, sql }: Decision): PastedDecision {
  if (decision === 'change') return { row, decision: PASTED_CHANGE[target ?? 'examples'], words, sql };
  return { row, decision: decision === 'leave' ? 'nothing' : decision, words, sql };
}

/** The block has one word for the model and the examples, so the row's own fix tells them apart. */
export function fromPasted({ decision, ...rest }: PastedDecision, fix: Fix | undefined): Decision {
  if (decision === 'nothing') return { ...rest, decision: 'leave' };
  if (decision === 'fix') return { ...rest, decision: 'change', target: 'query' };
  if (decision === 'reword') return { ...rest, decision: 'change', target: 'question' };
  if (decision === 'change') return { ...rest, decision, target: fix === 'examples' ? 'examples' : 'semantic_model' };
  return { ...rest, decision };
}

/** Finds the block in what was pasted, which a chat or a mail program may have fenced, quoted, wrapped or curled. */
export function findPasteBack(text: string, fileName: string): { run: string | null; entries: unknown[] } | null {
  const plain = text.replace(/\r\n?/g, '\n').replace(/^[> \t\u00a0]+/gm, '');
  const [before, list, ...others] = plain.split(/(?:^|[ `])decisions:\s*(?=\[)/im);
  if (list === undefined) return null;
  if (others.some((_, n) => /reconcile-run:/i.test(n === 0 ? list : others[n - 1]!))) {
    throw new UserError(`${fileName} holds more than one paste-back block. Keep only the one to use.`);
  }
  const run = /reconcile-run:(.*)/i.exec(before!)?.[1]?.trim() || null;
  const rest = plain.slice(before!.length).replace(/^[^[]*/, '');
  // A line break inside the list is either layout or a wrapped note, and a space serves for both.
  const unwrapped = rest.replace(/ *\n/g, ' ');
  for (const spelling of [unwrapped, unwrapped.replaceAll('\u00a0', ' ').replace(/[“”„]/g, '"')]) {
    try {
      return { run, entries: JSON.parse(leadingList(spelling)) as unknown[] };
    } catch {
      continue;
    }
  }
  throw new UserError(
    `${fileName}: the list after "decisions:" is cut short or is not valid JSON. Copy the block again.`,
  );
}

/** The text up to the bracket that closes the list. */
function leadingList(text: string): string {
  for (const match of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|\]/g)) {
    if (match[0] === ']') return text.slice(0, match.index + 1);
  }
  return text;
}
