import { allOf, operator } from '../../sql/build.ts';
import { storedName } from '../../sql/names.ts';
import type { Expr } from '../../sql/tree.ts';
import { isOperator, storedColumn } from '../../sql/walk.ts';
import type { Check, Graded, Row } from '../check.ts';
import { contrast, tryRepair } from '../repair.ts';
import { boundsOf, type Bound } from '../shared/bounds.ts';
import { written } from '../show.ts';

const DAY_MS = 86_400_000;

export const dateEdge: Check = {
  name: 'date_edge',
  run(row) {
    const ends = row.read().scopes.flatMap(({ expressions }) => {
      const bounds = expressions.flatMap(boundsOf);
      return bounds.filter((bound) => isInclusiveEnd(row, bound) && !endsWholeMonths(bound, bounds));
    });
    return Promise.all(ends.map((end) => gradeEnd(row, end)));
  },
};

function isInclusiveEnd({ probes }: Row, { value, op, limit }: Bound): boolean {
  const type = storedColumn(value)?.column.type;
  // In SQLite any column may hold a time of day, whatever it is declared as.
  const mayHoldTime =
    type === 'timestamp' || (op === '<=' && (type === 'text' || (probes.dialect === 'sqlite' && type !== undefined)));
  return (
    mayHoldTime &&
    (op === '<=' || op === '=') &&
    /^\d{4}-\d\d-\d\d$/.test(limit.value) &&
    !Number.isNaN(Date.parse(limit.value))
  );
}

/** From the first of one month to the first of another, the last day is meant as the edge, not as a day to include. */
function endsWholeMonths(end: Bound, bounds: Bound[]): boolean {
  const startsMonth = ({ value, op, limit }: Bound): boolean =>
    op === '>=' &&
    storedColumn(value)?.column === storedColumn(end.value)?.column &&
    limit.value.endsWith('-01') &&
    limit.value < end.limit.value;
  return end.op === '<=' && end.limit.value.endsWith('-01') && bounds.some(startsMonth);
}

async function gradeEnd(row: Row, { term, value, op, limit }: Bound): Promise<Graded> {
  const nextDay = new Date(Date.parse(limit.value) + DAY_MS).toISOString().slice(0, 10);
  const before = operator('<', value, { ...limit, value: nextDay });
  const start: Expr | null = isOperator(term, 'BETWEEN') ? term.args[1]! : op === '=' ? limit : null;
  const repair = await tryRepair(row, new Map([[term, allOf([start && operator('>=', value, start), before])!]]));
  const subject = storedName(storedColumn(value)!);
  if (!repair) return { subject, grade: 'confirmed', note: `No row of ${limit.value} is cut off.` };
  return {
    subject,
    grade: 'query_defect',
    note: `${subject} has a time of day, so '${limit.value}' stops as that day begins. With the whole day, your query gives ${contrast(row, repair)}.`,
    action: `Write ${written(before, row)}: your query drops the rows from during ${limit.value}.`,
    repair,
    cause: `The last day of ${subject} is cut off`,
  };
}
