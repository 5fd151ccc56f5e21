import type { Dialect } from '../../model/database.ts';
import { call, fragment, not, operator, output, select, text } from '../../sql/build.ts';
import { storedName } from '../../sql/names.ts';
import type { Scope } from '../../sql/scopes.ts';
import type { Expr, OrderKey, Query, StoredColumn } from '../../sql/tree.ts';
import { isOperator, resolved, storedColumn } from '../../sql/walk.ts';
import { asksForOrder } from '../../text/asked-order.ts';
import type { Check, Graded, Row } from '../check.ts';
import { bareColumn, tableSource } from '../probes.ts';
import { contrast, tryRepair } from '../repair.ts';
import { holdsText } from '../shared/compared-texts.ts';
import { withNullsLast } from '../shared/nulls.ts';
import { quoted, written } from '../show.ts';

const SAMPLE = 200;
/** A leading zero makes it a code, which is rightly text. */
const NUMERAL = /^\s*-?(?:0|[1-9]\d*)(?:\.\d+)?\s*$/;
const PLACEHOLDER = /^\s*(?:null|none|nan|n\/?a|unknown|[-?]|)\s*$/i;
const NUMBER_TYPES: Record<Dialect, string> = {
  sqlite: 'REAL',
  postgres: 'NUMERIC',
  duckdb: 'DOUBLE',
  mysql: 'DOUBLE',
};

/** A place where a text column's order matters. */
interface Use {
  stored: StoredColumn;
  expr: Expr;
  /** The query that sorts by it, where that is the use. */
  sorts?: Query;
}

export const textNumber: Check = {
  name: 'text_number',
  async run(row) {
    const uses = row.read().scopes.flatMap(usesIn);
    const columns = new Set(uses.map(({ stored }) => stored.column));
    return (
      await Promise.all(
        [...columns].map((column) =>
          gradeColumn(
            row,
            uses.filter(({ stored }) => stored.column === column),
          ),
        ),
      )
    ).flat();
  },
};

function usesIn({ query, expressions }: Scope): Use[] {
  const ordered = expressions.flatMap((expr) => {
    if (expr.kind === 'call' && (expr.name === 'MIN' || expr.name === 'MAX')) return expr.args;
    const againstWords = expr.args.some((arg) => arg.kind === 'literal' && !NUMERAL.test(arg.value));
    return isOperator(expr, '<', '<=', '>', '>=', 'BETWEEN') && !againstWords ? expr.args : [];
  });
  const sorting = query.kind === 'select' ? query.orderBy.map(({ expr }) => ({ expr, sorts: query })) : [];
  return [...ordered.map((expr) => ({ expr })), ...sorting].flatMap((use) => {
    const stored = storedColumn(use.expr);
    return stored && holdsText(stored) ? [{ ...use, stored }] : [];
  });
}

async function gradeColumn(row: Row, uses: Use[]): Promise<Graded[]> {
  const [{ stored, expr }] = uses as [Use];
  const { dialect } = row.probes;
  const sample = await sampleOf(row, stored);
  const numerals = sample.filter((value) => NUMERAL.test(value));
  const placeholders = sample.filter((value) => PLACEHOLDER.test(value));
  if (!numerals.length || numerals.length + placeholders.length < sample.length) return [];

  const asNumber = (value: Expr): Expr =>
    fragment(
      ['CAST(', ` AS ${NUMBER_TYPES[dialect]})`],
      placeholders.reduce((inner, word) => call('NULLIF', [inner, text(word)]), resolved(value)),
    );
  const edits = new Map<Expr | Query, Expr | Query>();
  for (const { expr: value, sorts } of uses) {
    // A placeholder becomes NULL, which must not then win the sort.
    const sortedAsNumber = (key: OrderKey): OrderKey[] =>
      key.expr === value ? withNullsLast({ ...key, expr: asNumber(value) }, dialect) : [key];
    if (sorts && placeholders.length) edits.set(sorts, { ...sorts, orderBy: sorts.orderBy.flatMap(sortedAsNumber) });
    else edits.set(value, asNumber(value));
  }

  const misordered = misorderedPair(numerals);
  const isAskedOrder =
    uses.some(({ sorts }) => sorts === row.read().statement.query) && asksForOrder(row.evidence.question ?? '');
  // Where text and numbers sort alike, a changed answer could only come from ties.
  const canMatter =
    !!misordered || placeholders.length > 0 || sample.length === SAMPLE || uses.some(({ sorts }) => !sorts);
  const repair = canMatter ? await tryRepair(row, edits, isAskedOrder) : null;
  const subject = storedName(stored);
  if (!repair)
    return [
      {
        subject,
        grade: 'confirmed',
        note: 'It holds numbers as text, but reading them as numbers gives the same answer.',
      },
    ];
  const example = misordered ? `, so ${quoted(misordered[0])} counts as more than ${quoted(misordered[1])}` : '';
  const fault = `${subject} holds numbers as text${example}`;
  return [
    {
      subject,
      grade: 'query_defect',
      note: `${fault}. As numbers, your query gives ${contrast(row, repair)}.`,
      action: `Write ${written(asNumber(expr), row)}: ${fault}.`,
      repair,
      cause: `${subject} holds numbers as text`,
    },
  ];
}

async function sampleOf({ probes }: Row, stored: StoredColumn): Promise<string[]> {
  const value = bareColumn(stored);
  const values = select({
    distinct: true,
    outputs: [output(value)],
    sources: [tableSource(stored.table)],
    where: not(operator('IS NULL', value)),
  });
  return (await probes.rows(values, SAMPLE)).flat().filter((cell) => typeof cell === 'string');
}

/** A smaller number that sorts after a larger one as text. */
function misorderedPair(numerals: string[]): [string, string] | undefined {
  const ascending = numerals.toSorted((a, b) => Number(a) - Number(b));
  const index = ascending.findIndex((value, at) => at + 1 < ascending.length && value > ascending[at + 1]!);
  return index < 0 ? undefined : [ascending[index]!, ascending[index + 1]!];
}
