import type { Expr, Select, Source } from '../../sql/tree.ts';
import { resolved } from '../../sql/walk.ts';
import { COUNTS, estimate, isFunction, type Estimate } from './estimate.ts';
import { fieldOf, type Field, type Table } from './schema.ts';
import type { Value } from './values.ts';

/** A value still to be chosen, shared by the cells that have to be equal. */
export interface Unknown {
  cells: Cell[];
  /** What the queries ask of it. Each is true while it cannot be told. */
  wishes: (() => boolean)[];
  value?: Value;
}

export interface Cell {
  table: Table;
  field: Field;
  unknown: Unknown;
}

export interface SketchedRow {
  table: Table;
  cells: Map<Field, Cell>;
}

/** One row of a SELECT: what stands behind each of its sources and subqueries, and those of the queries around it. */
export interface Scene {
  select: Select;
  behind: Map<Source | Expr, SketchedRow | Scene>;
}

export function outputOf({ select }: Scene, index: number): Expr | undefined {
  return select.expanded?.[index]?.expr;
}

/** One step from a column or subquery towards the stored cell: the cell, or the expression that an inner query gives. */
function follow(leaf: Expr, { behind }: Scene): Cell | [Expr, Scene] | undefined {
  const index = leaf.kind === 'column' ? leaf.column?.index : 0;
  const found = behind.get(leaf.kind === 'column' ? (leaf.source ?? leaf) : leaf);
  if (!found || index === undefined) return undefined;
  if ('cells' in found) return found.cells.get(fieldOf(found.table, found.table.stored.columns[index]!.name));
  const inner = outputOf(found, index);
  return inner && [inner, found];
}

/** The cell whose value an expression hands on. */
export function cellOf(expr: Expr | undefined, scene: Scene): Cell | undefined {
  if (!expr) return undefined;
  const node = resolved(expr);
  if (isFunction(node, /^(?:MIN|MAX|AVG|SUM|CAST|LOWER|UPPER|TRIM|COALESCE)$/)) return cellOf(node.args[0], scene);
  const next = follow(node, scene);
  return Array.isArray(next) ? cellOf(...next) : next;
}

export function cellsIn(expr: Expr, scene: Scene): Cell[] {
  if (isFunction(expr, COUNTS)) return [];
  const next = follow(expr, scene);
  if (next) return Array.isArray(next) ? cellsIn(...next) : [next];
  return (expr.kind === 'output' ? [expr.target] : expr.args).flatMap((arg) => cellsIn(arg, scene));
}

export function valueOf(expr: Expr, scene: Scene): Estimate {
  return estimate(expr, (leaf) => {
    const next = follow(leaf, scene);
    return Array.isArray(next) ? valueOf(...next) : next?.unknown.value;
  });
}

export function tie(a: Cell | undefined, b: Cell | undefined): void {
  if (!a || !b || a.unknown === b.unknown) return;
  const { cells, wishes } = b.unknown;
  a.unknown.cells.push(...cells);
  a.unknown.wishes.push(...wishes);
  for (const cell of cells) cell.unknown = a.unknown;
}
