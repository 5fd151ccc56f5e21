import type { Expr, OrderKey } from '../../sql/tree.ts';
import { columnsIn, hasAggregate, isOperator, resolved } from '../../sql/walk.ts';
import { asksForOrder } from '../../text/asked-order.ts';
import { aggregatesAmong } from '../shared/aggregates.ts';
import type { Asked, FitRule } from './fit-rule.ts';

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMBER = `(\\d{1,3}|${NUMBER_WORDS.slice(2).join('|')})`;
const TOP_N = new RegExp(
  `\\b(?:top|bottom)[ -]${NUMBER}\\b(?!\\s*(?:%|percent))|\\b(?:the|which|what|our)\\s+${NUMBER}\\s+(?:most|least|best|worst|\\w{3,}est)\\b(?<!interest|request|guest|contest|forest)`,
  'i',
);

export const topRule: FitRule = ({ question, reading, expressions }) => {
  const [, top, adjective] = TOP_N.exec(question) ?? [];
  const words = (top ?? adjective)?.toLowerCase();
  if (!words) return null;
  const wanted = NUMBER_WORDS.includes(words) ? NUMBER_WORDS.indexOf(words) : Number(words);
  const { limit } = reading.statement.query;
  // The number may be a rank's bound, an inner limit or part of a name.
  const isRanked = expressions.some((expr) => expr.kind === 'template' && expr.name === 'WINDOW_FUNCTION');
  const isWritten = expressions.some(
    (expr) => expr.kind === 'literal' && new RegExp(`(?<![\\d.])${wanted}(?![\\d.])`).test(expr.value),
  );
  if (isWritten || isRanked || /top_?\d/i.test(reading.statement.text)) return null;
  if (limit?.kind === 'literal') return `The question asks for ${wanted}, but your query has LIMIT ${limit.value}.`;
  return reading.scopes.some(({ query }) => query.limit)
    ? null
    : `The question asks for ${wanted}, but your query has no LIMIT.`;
};

const AVERAGE = /\b(?:average|avg|mean)\b(?<!\b(?:you|i|we|not|it) mean)/i;

function functionsIn({ expressions }: Asked): string[] {
  return expressions.flatMap((expr) => (expr.kind === 'call' || expr.kind === 'template' ? expr.name : []));
}

function readsColumn({ expressions }: Asked, pattern: RegExp): boolean {
  return expressions.some((expr) => expr.kind === 'column' && pattern.test(expr.name.text));
}

export const averageRule: FitRule = (asked) => {
  const [other] = aggregatesAmong(asked.expressions);
  if (!other || !AVERAGE.test(asked.question) || readsColumn(asked, /av(?:era)?ge?|mean/i)) return null;
  const averages =
    functionsIn(asked).some((name) => /AVG|MEAN|MEDIAN|PERCENTILE/.test(name)) ||
    asked.expressions.some((expr) => isOperator(expr, '/'));
  return averages ? null : `The question asks for an average, but your query takes the ${other.name}.`;
};

export const totalRule: FitRule = (asked) => {
  const names = new Set(aggregatesAmong(asked.expressions).map(({ name }) => name));
  const asksTotal =
    /\b(?:the|our) (?:total|sum)\b|\bin total\b|^total\b/i.test(asked.question) &&
    !/\b(?:per|typical\w*|share|rate|percent\w*|ratio|fraction|proportion)\b/i.test(asked.question);
  return asksTotal && !AVERAGE.test(asked.question) && names.size === 1 && names.has('AVG')
    ? 'The question asks for a total, but your query takes the AVG.'
    : null;
};

const HIGH =
  /\b(?:highest|largest|biggest|greatest|maximum|longest|heaviest|latest|newest|most (?:expensive|recent(?:ly)?|popular|common|frequent(?:ly)?))\b/i;
const LOW = /\b(?:lowest|smallest|fewest|minimum|shortest|lightest|cheapest|earliest|(?<!at )least)\b/i;
/** The most of something is high only when that is counted or summed. */
const MOST = /(?<!\bat )\bmost\b/i;
/** Here a small number is the high end. */
const REVERSED_SCALE = /rank|position|place|priority|grade|tier|seed|age|birth|born/i;

export const extremeRule: FitRule = ({ question, reading, expressions }) => {
  const keys = reading.scopes.flatMap(({ query }) => (query.limit ? query.orderBy.slice(0, 1) : []));
  const picks = [
    ...keys.map(({ expr, descending }) => ({ expr, high: descending })),
    ...aggregatesAmong(expressions).flatMap((expr) =>
      expr.name === 'MAX' || expr.name === 'MIN' ? { expr, high: expr.name === 'MAX' } : [],
    ),
  ];
  const [pick] = picks;
  if (!pick || picks.some(({ high, expr }) => high !== pick.high || !hasPlainScale(expr))) return null;
  const high = HIGH.exec(question) ?? (hasAggregate(pick.expr) && keys.length > 0 ? MOST.exec(question) : null);
  const low = LOW.exec(question);
  const superlatives =
    question.match(/\b(?:\w{3,}est|most|least|first|last|best|worst|m(?:in|ax)(?:imum)?|any|all)\b/gi) ?? [];
  const word = pick.high ? low : high;
  if (!word || superlatives.length > 1 || /\b(?:not|except|excluding|other than|without)\b/i.test(question))
    return null;
  return `The question asks for the ${word[0].toLowerCase()}, but your query takes the ${pick.high ? 'highest' : 'lowest'}.`;
};

function hasPlainScale(value: Expr): boolean {
  const expr = resolved(value);
  const isColumnOrAggregate =
    expr.kind === 'column' ||
    (expr.kind === 'call' && expr.aggregate && expr.args.every(({ kind }) => kind === 'column' || kind === 'star'));
  return isColumnOrAggregate && !columnsIn(expr).some(({ name }) => REVERSED_SCALE.test(name.text));
}

const DESCENDING =
  /\b(?:descending|decreasing|desc|reversed?)\b|\b(?:high|larg|bigg)(?:est|e)? to (?:the )?(?:low|small)/i;
const ASCENDING =
  /\b(?:ascending|increasing|asc|alphabetical(?:ly)?)\b|\b(?:low|small)(?:est)? to (?:the )?(?:high|larg|bigg)/i;

export const orderRule: FitRule = ({ question, reading }) => {
  if (!asksForOrder(question)) return null;
  const [down, up] = [DESCENDING.test(question), ASCENDING.test(question)];
  const [key, another] = reading.statement.query.orderBy as [OrderKey?, OrderKey?];
  if (!key) {
    const isExplicit = down || up || /\bsorted\b/i.test(question);
    return isExplicit && !/\border\s+by\b/i.test(reading.statement.text)
      ? 'The question asks for an order, but your query has no ORDER BY.'
      : null;
  }
  if (another || down === up || key.descending === down || !hasPlainScale(key.expr)) return null;
  return `The question asks for ${down ? 'descending' : 'ascending'} order, but your query sorts the other way.`;
};
