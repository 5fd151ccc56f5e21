import type { Column, Expr, Literal, StoredColumn } from '../../sql/tree.ts';
import { isOperator, resolved, storedColumn } from '../../sql/walk.ts';
import type { Reading } from '../check.ts';

/** A text in the query that a stored column is tested to equal. */
export interface ComparedText {
  stored: StoredColumn;
  /** The column itself, or the column in LOWER, UPPER or TRIM. */
  operand: Expr;
  column: Column;
  literal: Literal;
  /** It is under `<>` or NOT IN. */
  excluded: boolean;
}

export function comparedTexts({ scopes }: Reading): ComparedText[] {
  return scopes.flatMap(({ expressions }) =>
    expressions.flatMap((expr, index) => {
      const parent = expressions[index - 1];
      const excluded = isOperator(expr, '<>') !== (!!parent && isOperator(parent, 'NOT'));
      return equated(expr).flatMap(([operand, literal]): ComparedText[] => {
        if (literal.kind !== 'literal' || literal.type !== 'text') return [];
        const column = columnUnder(operand);
        const stored = column && storedColumn(column);
        return stored && holdsText(stored) ? [{ stored, operand: resolved(operand), column, literal, excluded }] : [];
      });
    }),
  );
}

function equated(expr: Expr): [Expr, Expr][] {
  const [first, ...rest] = expr.args as [Expr, ...Expr[]];
  if (isOperator(expr, '=', '<>'))
    return [
      [first, rest[0]!],
      [rest[0]!, first],
    ];
  if (isOperator(expr, 'IN')) return rest.map((value) => [first, value]);
  if (expr.kind !== 'template' || expr.name !== 'CASE' || expr.pieces[0] !== 'CASE ') return [];
  return rest.filter((_, index) => expr.pieces[index + 1] === ' WHEN ').map((value) => [first, value]);
}

function columnUnder(operand: Expr): Column | null {
  const expr = resolved(operand);
  if (expr.kind === 'column') return expr;
  const tidies = (expr.kind === 'call' || expr.kind === 'template') && /^(?:LOWER|UPPER|TRIM)$/.test(expr.name);
  return tidies && expr.args.length === 1 ? columnUnder(expr.args[0]!) : null;
}

/** An untyped SQLite column may hold anything. */
export function holdsText({ column }: StoredColumn): boolean {
  return column.type === 'text' || column.declaredType === '';
}
