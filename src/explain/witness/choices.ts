import type { Dialect } from '../../model/database.ts';
import { call, fragment, number } from '../../sql/build.ts';
import { outputName } from '../../sql/names.ts';
import { printExpr } from '../../sql/print.ts';
import type { Expr, OrderKey, Query, Select, Statement } from '../../sql/tree.ts';
import { allQueries, expressionsOf, isAggregate, isGrouped, resolved, resultOutputs } from '../../sql/walk.ts';
import { isFunction } from './estimate.ts';

export type End = 'lowest' | 'highest';

/**
 * Changes that make each choice which the query leaves to the engine fall at one end: which of the tied rows a LIMIT
 * keeps, and which value an ungrouped column takes. An answer that is the same at both ends does not hang on them.
 */
export function settledChoices({ query, dialect }: Statement, end: End): Map<Query, Query> {
  const queries = allQueries(query);
  // Where one value is wanted of a subquery, SQLite takes the first of any number.
  const cutToOne =
    dialect === 'sqlite' ? queries.flatMap(expressionsOf).filter((node) => node.kind === 'subquery') : [];
  return new Map(
    queries.map((inner) => {
      const settled = inner.kind === 'select' ? withoutLooseColumns(inner, end, dialect) : inner;
      const distinctOn = inner.kind === 'select' ? inner.distinctOn : [];
      const isCut = inner.limit ?? inner.offset ?? distinctOn[0] ?? cutToOne.find((node) => node.query === inner);
      if (!isCut || inner.withTies) return [inner, settled];
      const descending = end === 'highest';
      const key = (expr: Expr): OrderKey => ({
        expr,
        descending,
        nullsFirst: dialect === 'duckdb' ? descending : null,
      });
      const positions = (resultOutputs(inner) ?? []).map((_, index) => number(index + 1));
      const rest = [...distinctOn.slice(inner.orderBy.length), ...positions].map(key);
      return [inner, { ...settled, orderBy: [...settled.orderBy, ...rest] }];
    }),
  );
}

function withoutLooseColumns(select: Select, end: End, dialect: Dialect): Select {
  if (dialect === 'postgres' || dialect === 'duckdb' || !isGrouped(select)) return select;
  const spelled = (expr: Expr): string => printExpr(expr, { dialect, inlineOutputs: true }).toLowerCase();
  // Beside a lone MIN or MAX, SQLite takes the other columns from that row.
  const extremes = expressionsOf(select).filter((node) => isAggregate(node) && isFunction(node, /^(?:MIN|MAX)$/));
  if (dialect === 'sqlite' && new Set(extremes.map(spelled)).size === 1) return select;

  const keys = select.groupBy.map(resolved);
  const isKey = (expr: Expr): boolean =>
    keys.some((key) =>
      key.kind === 'column' && expr.kind === 'column' ? key.column === expr.column : spelled(key) === spelled(expr),
    );
  const settle = (expr: Expr): Expr => {
    if (isAggregate(expr) || expr.kind === 'subquery' || isKey(expr)) return expr;
    if (expr.kind !== 'column') return { ...expr, args: expr.args.map(settle) };
    if (!expr.source || !select.sources.includes(expr.source)) return expr;
    return end === 'highest'
      ? call('MAX', [expr])
      : fragment`CASE WHEN COUNT(${expr}) = COUNT(*) THEN MIN(${expr}) END`;
  };
  return {
    ...select,
    outputs: (select.expanded ?? select.outputs).map((output) => {
      const expr = settle(output.expr);
      return { expr, alias: expr === output.expr ? output.alias : outputName(output) };
    }),
    having: select.having && settle(select.having),
    orderBy: select.orderBy.map((key) => ({ ...key, expr: settle(key.expr) })),
  };
}
