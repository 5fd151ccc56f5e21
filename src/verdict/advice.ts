import type { Fix, Result } from '../model/item.ts';
import type { Grade, Part } from '../model/ledger.ts';
import type { Failure, RowRecord } from '../model/record.ts';
import { capitalised, listed, shortened } from '../text/wording.ts';
import { partTitle } from './diff-lines.ts';
import { claimTokens, onlyIn, type Answers } from './display.ts';
import { unaskedColumns } from './fix.ts';
import { claimWords } from './labels.ts';
import { claimsOf, couldNotRun, isDoubtfulFit, partsOf } from './result.ts';

export interface Row extends Answers {
  record: RowRecord;
  result: Result;
  agent: string;
}

const LONGEST_CONTRAST = 170;

/** What to do, with the row's own facts in it. The first sentence stands beside the fix. */
export function adviceFor(fix: Fix, row: Row): string[] {
  return [...new Set(ADVICE[fix](row))];
}

const ADVICE: Record<Fix, (row: Row) => string[]> = {
  query({ record }) {
    const defects = actions(record, 'query_defect');
    if (defects.length) return defects;
    const columns = unaskedColumns(record);
    const them = columns.length > 1 ? 'them' : 'it';
    return [`Drop ${listed(columns)} from your query, or ask for ${them} in the question. The other columns agree.`];
  },

  semantic_model: ({ record }) => actions(record, 'model_gap'),

  question(row) {
    const { record, result, expected, answer, agent } = row;
    const doubt = partsOf(record).find(isDoubtfulFit);
    if (doubt) return [`${asSentence(doubt.note || 'your query may not answer it')} Make the two say the same thing.`];
    const cause = causeOf(row);
    if (result.query === 'different') {
      return [`Say which reading you mean: ${cause ?? contrast(row)}.`, ...unconfirmed(record)];
    }
    if (cause) return [`Say what ${expected} counts. One lead: ${cause}.`];
    const ask = record.statement === null ? ', or add the SQL behind it' : '';
    return [`Say exactly what ${expected} counts (the period, what is left out)${ask}: ${agent} got ${answer}.`];
  },

  examples(row) {
    const { record, result, agent } = row;
    const difference = causeOf(row) ?? contrast(row);
    if (result.data !== 'matches') return [`${asSentence(difference)} Teach ${agent} your query.`];
    const agreement = record.witness?.found ? 'The answers agree only by luck:' : 'The answers agree, but';
    return [`${asSentence(`${agreement} ${difference}`)} Teach ${agent} your query.`];
  },

  ask_again({ record, expected, answer, agent }) {
    if (record.status === 'error') return [failureSentence(record, agent)];
    return [`One query gave ${expected} and then ${answer}: the data moved, or ${agent} misreported its result.`];
  },

  none(row) {
    const { record, result, expected, answer, agent } = row;
    if (record.status === 'ungraded') {
      if (answer === null)
        return [
          `Give ${agent} this question with --agent or --answers${expected === null ? '' : `; yours is ${expected}`}.`,
        ];
      return [`Is ${answer} right? There is no number or query of yours to compare it with.`];
    }
    if (record.status !== 'match')
      return [[`Both give ${answer}, but that is not confirmed.`, ...unconfirmed(record)].slice(0, 2).join(' ')];
    if (result.query === 'same') return [`Both give ${answer}, by the same query.`];
    if (result.query === 'different')
      return [`Both give ${answer}; the queries differ only in ${listed(result.differs_in)}.`];
    return [
      expected === answer
        ? `Both give ${answer}.`
        : `${capitalised(agent)} gives ${answer}, which agrees with your ${expected}.`,
    ];
  },
};

function causeOf({ record, agent }: Row): string | undefined {
  return record.explanation?.cause?.replace(/^the AI/, () => agent);
}

function actions(record: RowRecord, grade: Grade): string[] {
  return partsOf(record)
    .filter(({ verdict }) => verdict === grade)
    .map((part) => part.evidence.action ?? finding(part));
}

function finding(part: Part): string {
  return asSentence(part.note ? `${partTitle(part)}: ${part.note}` : `see the check on ${partTitle(part)}`);
}

function unconfirmed(record: RowRecord): string[] {
  return partsOf(record)
    .filter(couldNotRun)
    .map((part) => (part.note ? asSentence(part.note) : finding(part)));
}

function asSentence(text: string): string {
  return capitalised(/[.!?…]$/.test(text) ? text : `${text}.`);
}

/** The first difference between the two queries, in their own terms. */
function contrast({ record, result, agent, expected, answer }: Row): string {
  const table = record.comparison?.result_set;
  if (table && result.data === 'partly') {
    const { unmatched_golden_columns: missing, unmatched_generated_columns: added } = table;
    const changes = [missing.length && `leaves out ${listed(missing)}`, added.length && `adds ${listed(added)}`];
    return `${agent} ${changes.filter(Boolean).join(' and ')}`;
  }
  const contrasts = claimsOf(record, 'differs').map(({ name, golden, generated }) => {
    const [mine, other] = [claimTokens(golden), claimTokens(generated)];
    const [yours, theirs] = [listed(onlyIn(mine, other)), listed(onlyIn(other, mine))];
    const where = `in the ${claimWords(name)}`;
    if (yours && theirs) return `${where}, you have ${yours} where ${agent} has ${theirs}`;
    return yours || theirs ? `${where}, only ${yours ? `you have ${yours}` : `${agent} has ${theirs}`}` : '';
  });
  // SQL that is cut off tells less than none.
  const readable = contrasts.find((words) => words && words.length <= LONGEST_CONTRAST);
  return (
    readable ??
    `the queries that give ${expected === answer ? answer : `${expected} and ${answer}`} differ in ${listed(result.differs_in)}`
  );
}

const FAILURES: Record<Failure, (agent: string) => string> = {
  ai_sql_invalid: (agent) => `The SQL from ${agent} failed: `,
  ai_sql_stopped: (agent) => `The SQL from ${agent} was stopped: `,
  agent: (agent) => `No answer came from ${agent}: `,
  your_sql: () => 'Your query did not finish: ',
  shape: () => '',
  setup: () => '',
};

function failureSentence({ failure, error }: RowRecord, agent: string): string {
  const lead = failure ? FAILURES[failure](agent) : 'The run failed: ';
  return asSentence(lead + shortened(error ?? 'no reason was recorded', 300));
}
