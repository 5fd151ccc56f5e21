import { call, operator, output, select, subquery } from '../../sql/build.ts';
import { storedName } from '../../sql/names.ts';
import type { Check, Graded, Row } from '../check.ts';
import { bareColumn, tableSource } from '../probes.ts';
import { linkName, linksOf, storedCondition, type KeyPair, type Link } from '../shared/links.ts';
import { areRelated, isOwnKey } from '../shared/relationships.ts';
import { modelColumn } from '../show.ts';
import { gradeMissingCondition } from './join-missing.ts';
import { declaredInstead, gradeWrongKey } from './join-wrong-key.ts';

export const join: Check = {
  name: 'join',
  async run(row) {
    const joining = row.read().selects.filter(({ query }) => query.sources.length > 1);
    const grades = joining.flatMap((scope) => [
      ...linksOf(scope.query).map(async (link) => ({ subject: linkName(link), ...(await gradeLink(row, link)) })),
      gradeMissingCondition(row, scope),
    ]);
    return (await Promise.all(grades)).filter((graded) => graded !== null);
  },
};

async function gradeLink(row: Row, link: Link): Promise<Graded> {
  // Beside a declared key, any other equality is only a filter.
  const declared = link.pairs.filter(({ left, right }) => areRelated(row, left, right));
  const pairs = declared.length ? declared : link.pairs;
  const wrongKey = declared.length ? null : await gradeWrongKey(row, link);
  if (wrongKey) return wrongKey;
  if (!(await keysMeet(row, pairs))) return gradeNeverMeeting(row, link, pairs, declared.length > 0);
  if (declared.length) return { grade: 'confirmed', note: 'The keys are declared, and they meet.' };
  if (!row.model) return { grade: 'confirmed', note: 'The keys meet.' };

  const { left, right } = pairs[0]!;
  const [from, to] = isOwnKey(left) && !isOwnKey(right) ? [right, left] : [left, right];
  const relationship = `${storedName(from)} to ${storedName(to)}`;
  return {
    grade: row.model.format === 'dbt' ? 'noted' : 'model_gap',
    note: 'The keys meet, but neither the model nor the database declares this join.',
    action: `Declare the relationship from ${relationship}: your query joins on it, and the keys meet.`,
    cause: `No relationship from ${relationship}`,
    gap: { kind: 'relationship', from: modelColumn(from), to: modelColumn(to) },
  };
}

function keysMeet({ probes }: Row, pairs: KeyPair[]): Promise<boolean> {
  const { left, right } = pairs[0]!;
  return probes.exists({
    sources: [tableSource(left.table, 'a'), tableSource(right.table, 'b')],
    where: storedCondition(pairs),
  });
}

async function gradeNeverMeeting(row: Row, link: Link, pairs: KeyPair[], isDeclared: boolean): Promise<Graded> {
  const { left, right } = pairs[0]!;
  for (const { table } of [left, right]) {
    if (!(await row.probes.exists({ sources: [tableSource(table)] })))
      return { grade: 'unresolved', note: `${table.name} has no rows, so the join cannot be tried.` };
  }
  const never = `no ${storedName(left)} equals any ${storedName(right)}${pairs.length > 1 ? ' together with the other keys' : ''}`;
  const trimming = (await meetOnceTrimmed(row, pairs))
    ? ' They would meet without their spaces: use TRIM, or clean the data.'
    : '';
  if (isDeclared) return { grade: 'unresolved', note: `The key is declared, but ${never}.${trimming}` };

  const instead = await declaredInstead(row, link);
  return {
    grade: 'query_defect',
    note: `The join finds nothing: ${never}.${trimming}`,
    action: `${instead ? `Join on ${instead.condition}` : trimming ? 'Join on the trimmed values' : 'Join on other columns'}: ${never}.`,
    repair: instead?.repair,
    cause: `The keys ${linkName(link)} never meet`,
  };
}

/** A join on TRIM could use no index, so each side is trimmed first. */
async function meetOnceTrimmed({ probes }: Row, pairs: KeyPair[]): Promise<boolean> {
  const [{ left, right }] = pairs as [KeyPair];
  if (pairs.length > 1 || left.column.type !== 'text' || right.column.type !== 'text') return false;
  const others = select({
    outputs: [output(call('TRIM', [bareColumn(right, 'b')]))],
    sources: [tableSource(right.table, 'b')],
  });
  const where = operator('IN', call('TRIM', [bareColumn(left, 'a')]), subquery(others));
  return probes.exists({ sources: [tableSource(left.table, 'a')], where }).catch(() => false);
}
