import { DECISIONS_VERSION, type Decision } from '../model/decisions.ts';
import type { ReportHeader } from '../model/item.ts';
import { takesWords } from './decision-rules.ts';
import { toPasted } from './paste-back.ts';

/** Only the keys that this choice takes, and none that is blank. */
export function tidyDecision({ row, decision, target, words, sql }: Decision): Decision {
  return {
    row,
    decision,
    ...(decision === 'change' && target && { target }),
    ...(takesWords(decision) && words?.trim() && { words }),
    ...(takesWords(decision) && sql?.trim() && { sql }),
  };
}

/** One decision to a line, so that the file reads and diffs well. */
export function writeDecisions(run: string | null, decisions: Decision[]): string {
  const lines = inOrder(decisions).map((decision) => `\n  ${spaced(decision)}`);
  return `{"version": ${DECISIONS_VERSION}, "run": ${JSON.stringify(run)}, "decisions": [${lines.join(',')}\n]}\n`;
}

export function writePasteBack({ profile, run }: Pick<ReportHeader, 'profile' | 'run'>, decisions: Decision[]): string {
  const list = inOrder(decisions).map((decision) => spaced(toPasted(decision)));
  return [
    `profile: ${oneLine(profile ?? 'default')}`,
    `reconcile-run: ${oneLine(run ?? '')}`,
    'decisions:',
    `[${list.join(', ')}]`,
    'done',
  ].join('\n');
}

export function oneLine(name: string): string {
  return name.replace(/\s+/g, ' ').trim();
}

function inOrder(decisions: Decision[]): Decision[] {
  return decisions.map(tidyDecision).sort((a, b) => a.row - b.row);
}

function spaced(entry: object): string {
  const given = Object.entries(entry).filter(([, value]) => value !== undefined);
  return `{${given.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(', ')}}`;
}
