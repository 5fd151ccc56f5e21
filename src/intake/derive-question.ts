import type { EvidenceRow } from '../model/evidence.ts';
import { readNumber } from '../text/number.ts';
import { describeStatement, inWords } from './describe-statement.ts';
import { readsLikeQuestion } from './statement.ts';

/** Gives a question to every row that has none. It holds neither the row's number nor the text of its statement. */
export function withQuestions(rows: EvidenceRow[], context?: string): EvidenceRow[] {
  const words = context?.trim().replace(/[.?]$/, '');
  const scope = !words
    ? ''
    : /^(?:for|in|during|since|as of|at|on|from|between|excluding|only)\b/i.test(words)
      ? `, ${words}`
      : `, for ${words}`;
  return rows.map((row) =>
    row.question ? row : { ...row, question: `${derived(row)}${scope}?`, question_derived: true },
  );
}

/** File names and headings that say nothing about what is asked. */
const EMPTY_LABEL =
  /^(?:q|query|queries|sql|statement|untitled|test|trusted|gold|scratch|script|new|in|input)?[\s_\-#]*\d*$/i;

function derived(row: EvidenceRow): string {
  const { label, statement } = row;
  if (statement && (label === null || EMPTY_LABEL.test(label))) return describeStatement(statement);
  return fromLabel(withoutNumber(label ?? 'result', row), row);
}

/** A comment such as "Takings: $4.2M" would hand the AI its answer. */
function withoutNumber(label: string, { expected }: EvidenceRow): string {
  const [, name, figure = ''] =
    /^(.{1,300}?\S)(?::\s|\s?=\s?|,? (?:should be|expected|expect) |\s\((?=[^()]*\)$))(.{1,40}?)\)?$/.exec(label) ?? [];
  const number = readNumber(figure);
  const isAnswer = number && (number.value === expected || (expected === null && !/^(?:19|20)\d\d$/.test(figure)));
  return name && isAnswer ? name : label;
}

const SHORT_FORMS: [RegExp, string][] = [
  [/^(?:#|no\.|num\b\.?|count of|number of)\s*(?:of )?(?=\p{L})/iu, 'number of '],
  [/^%\s*(?:of )?/, 'percentage of '],
  [/^avg\b\.?/i, 'average'],
  [/^max\b\.?/i, 'maximum'],
  [/^min\b\.?/i, 'minimum'],
  [/^the /i, ''],
];
const MEASURE = /^(?:total|average|mean|median|maximum|minimum|number|percentage|share|sum|highest|lowest)\b/i;
const MONEY =
  /^(?:sales|takings|earnings|revenues|profits|losses|costs|expenses|proceeds|savings|fees|taxes|wages|receivables|payables|assets)$/i;

function fromLabel(label: string, { raw_value, shown }: EvidenceRow): string {
  const spaced = (/\s/.test(label) ? label.replaceAll('_', ' ') : inWords(label))
    .replace(/\s+/g, ' ')
    .replace(/[.:?]$/, '');
  if (readsLikeQuestion(spaced) && !/^(?:show|list|find|select) \S+$/i.test(spaced)) return spaced;
  // Other capitals stay, since "Paris" may be a value that the AI has to match.
  const name = SHORT_FORMS.reduce((text, [short, long]) => text.replace(short, long), spaced).replace(MEASURE, (word) =>
    word.toLowerCase(),
  );
  const [, head = name, tail = ''] =
    /^(.*?)((?: \(|,| (?:in|of|for|by|per|from|to|with|at|on|since|this|last|today|yesterday)\b).*)?$/i.exec(name) ??
    [];
  const noun = head.slice(head.lastIndexOf(' ') + 1);
  if (!/\p{Ll}(?<![siu])s$/u.test(noun)) return `What is the ${name}`;
  if (shown?.percent || /^ per\b/i.test(tail)) return `What is the overall figure for ${name}`;

  const isAmount = MONEY.test(noun) || /\p{Sc}|\b[A-Z]{3}\b/u.test(raw_value ?? '') || shown?.step.includes('.');
  const things = head.replace(/^total /, '');
  if (MEASURE.test(things)) return `What is the ${name}`;
  if (isAmount) return `What is the total amount of ${things}${tail}`;
  return shown ? `How many ${things} are there${tail}` : `What are the ${name}`;
}
