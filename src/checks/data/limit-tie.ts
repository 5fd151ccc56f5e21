import { compareResults } from '../../compare/results.ts';
import { column, name, number, operator, output, select, source, verbatim } from '../../sql/build.ts';
import { settledBy } from '../../sql/dependencies.ts';
import { outputName } from '../../sql/names.ts';
import { printQuery } from '../../sql/print.ts';
import type { OrderKey, Query, Select } from '../../sql/tree.ts';
import { isGrouped, resolved, resultOutputs } from '../../sql/walk.ts';
import { count, listed } from '../../text/wording.ts';
import type { Check, Graded, Repair, Row } from '../check.ts';
import { answerWith, areSame, offerRepair } from '../repair.ts';
import { named, written } from '../show.ts';

export const limitTie: Check = {
  name: 'limit_tie',
  run(row) {
    const limited = row
      .read()
      .scopes.filter(({ query, existenceOnly }) => query.limit && !query.withTies && !existenceOnly);
    return Promise.all(limited.map(({ query }) => gradeLimit(row, query)));
  },
};

async function gradeLimit(row: Row, query: Query): Promise<Graded> {
  const subject = query.orderBy.map(({ expr }) => named(expr, row)).join(', ');
  const limit = `LIMIT ${written(query.limit!, row)}`;
  if (!(await cutsTie(row, query))) return { subject, grade: 'confirmed', note: `${limit} cuts through no tie.` };
  if (!query.orderBy.length) {
    const note = `${limit} has no ORDER BY, so the database picks which rows it returns.`;
    return {
      grade: 'query_defect',
      note,
      action: `Add an ORDER BY: with ${limit} alone, the database picks which rows it returns.`,
      cause: 'LIMIT without an order',
    };
  }

  const withTies = query === row.read().statement.query ? withAllTied(row, query) : null;
  const repair = withTies && (await offerRepair(row, new Map([[query, withTies]])));
  const keys = listed(query.orderBy.map(({ expr }) => written(expr, row)));
  const tie = repair
    ? `${limit} keeps ${row.result.rows.length} of ${count(repair.result.rows.length, 'row')} that rank as high by ${keys}`
    : `${limit} cuts through rows that tie on ${keys}`;
  const alsoRight =
    repair && row.data === 'differs' && areAmong(row, repair)
      ? " The AI's rows are among them, so its answer is as right as yours."
      : '';
  return {
    subject,
    grade: 'query_defect',
    note: `${tie}, so the database picks which you get.${alsoRight}`,
    action: `Return all the tied rows, or add a tie-breaker: ${tie}.${alsoRight}`,
    repair,
    cause: 'LIMIT cuts through a tie',
    facts: { ai_among_tied: !!alsoRight },
  };
}

/** Whether the answer depends on how ties are broken: it is run with them broken each way. */
async function cutsTie(row: Row, query: Query): Promise<boolean> {
  const isTop = query === row.read().statement.query;
  const cutsNothing =
    isTop && !query.offset && query.limit?.kind === 'literal' && row.result.rows.length < Number(query.limit.value);
  if (cutsNothing || (query.kind === 'select' && hasNoTies(query))) return false;
  const width = isTop ? row.result.columns.length : resultOutputs(query)?.length;
  if (!width) throw new Error('the columns of a subquery under LIMIT are not known');

  const dependsOnTies = async (limited: Query): Promise<boolean> => {
    const broken = (descending: boolean): Query => {
      const breakers = Array.from({ length: width }, (_, index): OrderKey => ({
        expr: number(index + 1),
        descending,
        nullsFirst: nullsFirst(row, descending),
      }));
      return { ...limited, orderBy: [...limited.orderBy, ...breakers] };
    };
    const [up, down] = await Promise.all(
      [false, true].map((descending) => answerWith(row, new Map([[query, broken(descending)]]))),
    );
    return !areSame(up!, down!);
  };
  if (await dependsOnTies(query)) return true;
  // The middle of a tie is the same from either end, so after an OFFSET the far edge is tried alone.
  if (!isTop || query.offset?.kind !== 'literal' || query.limit?.kind !== 'literal') return false;
  return dependsOnTies({
    ...query,
    offset: null,
    limit: number(Number(query.offset.value) + Number(query.limit.value)),
  });
}

/** DuckDB puts NULL last in both directions, which would not be a reversal. */
function nullsFirst({ probes }: Row, descending: boolean): boolean | null {
  return probes.dialect === 'duckdb' ? descending : null;
}

function hasNoTies(query: Select): boolean {
  const settled = settledBy(
    query,
    query.orderBy.map(({ expr }) => expr),
  );
  if (!isGrouped(query)) return settled.sources.size === query.sources.length;
  return query.groupBy
    .map(resolved)
    .every((key) => key.kind === 'column' && key.column && settled.columns.has(key.column));
}

function areAmong({ theirs, result }: Row, tied: Repair): boolean {
  if (!theirs?.rows.length || theirs.rows.length < result.rows.length) return false;
  const table = compareResults(tied.result, theirs, { tolerance: 0 }).comparison.result_set;
  return table?.common_row_count === theirs.rows.length && !table.unmatched_golden_columns.length;
}

/** The query with every row that ranks within its limit. */
function withAllTied({ probes: { dialect } }: Row, query: Query): Query | null {
  if (query.offset) return null;
  if (dialect === 'postgres') return { ...query, withTies: true };
  const outputs = resultOutputs(query);
  if (query.kind === 'set' || !outputs) return null;

  const labels = outputs.map((one) => outputName(one)?.text.toLowerCase());
  const ranked = outputs.map((one, index) =>
    labels[index] && labels.lastIndexOf(labels[index]) === index ? one : output(one.expr, `column_${index + 1}`),
  );
  const order = printQuery(select({ orderBy: query.orderBy }), { dialect, inlineOutputs: true }).replace('SELECT ', '');
  const inner = {
    ...query,
    ctes: [],
    outputs: [...ranked, output(verbatim(`RANK() OVER (${order})`), 'tie_rank')],
    orderBy: [],
    limit: null,
  };
  const rank = column(name('tie_rank'));
  return select({
    ctes: query.ctes,
    recursive: query.recursive,
    outputs: ranked.map((one) => output(column(outputName(one)!))),
    sources: [source({ kind: 'query', query: inner }, name('ranked'))],
    where: operator('<=', rank, query.limit!),
    orderBy: [{ expr: rank, descending: false, nullsFirst: null }],
  });
}
