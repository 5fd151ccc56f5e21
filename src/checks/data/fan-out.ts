import { allOf, COUNT_ROWS, name, not, number, operator, output, select, source, verbatim } from '../../sql/build.ts';
import { keysOf, settledBy } from '../../sql/dependencies.ts';
import { visibleName } from '../../sql/names.ts';
import { overSameRows, type Scope } from '../../sql/scopes.ts';
import { sourcesIn } from '../../sql/terms.ts';
import type { Expr, Select, Source } from '../../sql/tree.ts';
import { columnsIn, conjuncts } from '../../sql/walk.ts';
import { listed } from '../../text/wording.ts';
import type { Check, Graded, Row } from '../check.ts';
import { contrast, tryRepair } from '../repair.ts';
import { aggregatesAmong, isDistinct, valueColumns, type Aggregate } from '../shared/aggregates.ts';
import { linkName, linksOf, unjoined } from '../shared/links.ts';
import { columnOf, named, sourceName, written } from '../show.ts';
import { withoutRepeats } from './fan-out-repair.ts';

export const fanOut: Check = {
  name: 'fan_out',
  async run(row) {
    const joining = row.read().selects.filter(({ query }) => query.sources.length > 1);
    const grades = joining.flatMap((scope) =>
      aggregatesAmong(scope.expressions)
        .filter((aggregate) => /^(?:SUM|TOTAL|AVG|COUNT)$/.test(aggregate.name) && !isDistinct(aggregate))
        .map((aggregate) =>
          aggregate.name !== 'COUNT' && valueColumns(aggregate).length
            ? gradeSum(row, scope, aggregate)
            : noteCount(row, scope, aggregate).catch(() => null),
        ),
    );
    return (await Promise.all(grades)).filter((graded) => graded !== null);
  },
};

async function gradeSum(row: Row, scope: Scope<Select>, aggregate: Aggregate): Promise<Graded | null> {
  const { query } = scope;
  const read = sourcesIn(aggregate, query);
  if (!read.length) return null;
  const subject = named(aggregate, row);
  const tables = listed(read.map(sourceName));
  const times = await timesRepeated(row, scope, read, aggregate.args[0]!);
  if (times < 2) {
    const dependsOn = linksOf(query).map((link) => `join:${linkName(link)}`);
    return { subject, grade: 'confirmed', note: `No join repeats the rows of ${tables}.`, dependsOn };
  }

  const repeats = `the join repeats rows of ${tables} (one of them ${times} times)`;
  const once = withoutRepeats(scope, read);
  const repair = once && (await tryRepair(row, new Map([[query, once]])).catch(() => undefined));
  if (once && repair === null)
    return { subject, grade: 'noted', note: `Though ${repeats}, counting each once gives the same answer.` };
  return {
    subject,
    grade: 'query_defect',
    note: `${written(aggregate, row)} takes some values more than once: ${repeats}.${repair ? ` Taking each once gives ${contrast(row, repair)}.` : ''}`,
    action: `${repair ? 'Filter with a subquery instead of the join' : 'Aggregate before you join'}: ${repeats}, and ${written(aggregate, row)} takes every copy.`,
    repair,
    cause: `A join repeats the rows under ${subject}`,
  };
}

/** Counting joined rows is usually the point of the join, so it is only noted. */
async function noteCount(row: Row, scope: Scope<Select>, aggregate: Aggregate): Promise<Graded | null> {
  const { query } = scope;
  const [counted = query.sources[0]!, more] = sourcesIn(aggregate, query);
  if (more || settledBy(query, query.groupBy).sources.has(counted)) return null;
  if ((await timesRepeated(row, scope, [counted], null)) < 2) return null;
  const note = `The join repeats rows of ${sourceName(counted)}, so ${written(aggregate, row)} counts joined rows and not ${sourceName(counted)}.`;
  return { subject: named(aggregate, row), grade: 'noted', note };
}

/** How often some one row of these sources stands in one group. The declared keys often settle it without a probe. */
async function timesRepeated(row: Row, scope: Scope<Select>, read: Source[], value: Expr | null): Promise<number> {
  const { query } = scope;
  if (settledBy(query, query.groupBy, read).sources.size === query.sources.length) return 1;

  // A term that reads the outer query cannot run alone. It picks rows by its own columns, so those become group keys.
  const isOwn = (expr: Expr): boolean =>
    columnsIn(expr).every(({ source }) => !source || query.sources.includes(source));
  const terms = conjuncts(query.where);
  const pickedBy = terms
    .filter((term) => !isOwn(term))
    .flatMap(columnsIn)
    .filter(isOwn);
  const identities = read.map((one) => identityOf(row, one));
  const keys = identities.flatMap(({ key }) => key);
  const repeated = overSameRows(scope, {
    outputs: [output(COUNT_ROWS)],
    sources: query.sources.map((one) => identities[read.indexOf(one)]?.source ?? one),
    where: allOf([...terms.filter(isOwn), ...[...keys, value].map((expr) => expr && not(operator('IS NULL', expr)))]),
    groupBy: [...query.groupBy.filter((key) => key.kind !== 'template' || key.name !== 'ROLLUP'), ...pickedBy, ...keys],
    having: operator('>', COUNT_ROWS, number(1)),
  });
  return Number((await row.probes.rows(repeated, 1))[0]?.[0] ?? 1);
}

/** What tells one row of a source from another: its primary key, or else a number given to each row. */
function identityOf(row: Row, original: Source): { source: Source; key: Expr[] } {
  if (original.table?.primaryKey.length)
    return { source: original, key: keysOf(original)[0]!.map((column) => columnOf(original, column.name, row)) };
  const alias = visibleName(original) ?? name('unnamed');
  const numbered = select({
    outputs: [
      output({ kind: 'star', qualifier: alias, args: [] }),
      output(verbatim('ROW_NUMBER() OVER ()'), 'row_identity'),
    ],
    sources: [{ ...unjoined(original), alias }],
  });
  const { join, natural, using, on } = original;
  const wrapped = { ...source({ kind: 'query', query: numbered }, alias), join, natural, using, on };
  return { source: wrapped, key: [columnOf(wrapped, 'row_identity', row)] };
}
