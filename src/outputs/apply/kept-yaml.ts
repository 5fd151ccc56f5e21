import { dump, FAILSAFE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { UserError } from '../../model/user-error.ts';
import { isObject } from '../../verdict/stored-rows.ts';
import { askedIn, givenNumber, type InputRow, type NumberWriter, rowKey } from './input-row.ts';
import { type Decided, indented, joined, listBlocks, listItem, type SharedFile, type Wanted } from './shared-file.ts';

const INTRODUCTION = `# Questions with SQL that was found right: the regression suite, and examples to teach the AI.
# Check them again with: reconcile run kept.yaml. Your own entries, edits and comments stay.
`;
const AS_TEXT = FAILSAFE_SCHEMA.withTags(mergeTag);

export function keptYaml(old: string, file: string, decided: Decided[], write: NumberWriter): SharedFile {
  const text = old.replace(/^\[\s*\] *$/m, '') || INTRODUCTION;
  const entries = entriesIn(text, file);
  const indent = /^( *)-\s/m.exec(text)?.[1] ?? '';
  const kept = decided.filter(({ decision }) => decision.decision === 'keep' || decision.decision === 'right');
  const rows = kept.map((from) => keptRow(from, write));
  // One call for all, since setting up the writer costs more than an entry does.
  const items = dump(rows, { lineWidth: -1, noRefs: true, quoteStyle: 'double' }).split(/(?<=\n)(?=- )/);
  const wanted = kept.map((from, index): Wanted => ({
    key: rowKey(rows[index]!),
    block: listItem(indented(items[index]!, indent)),
    from,
  }));
  return {
    blocks: listBlocks(text, indent),
    keys: new Set(entries.filter(isObject).map(keyOfEntry)),
    wanted,
    textWith: (blocks, added) => joined([...blocks, ...added.map(({ block }) => block)]),
  };
}

/** The SQL stands for the answer, since a number goes stale. Only a row with no SQL at all keeps its number. */
function keptRow({ record }: Decided, write: NumberWriter): Partial<InputRow> {
  const { actual, raw_actual, actual_shown } = record;
  const sql = (record.statement ?? record.sql)?.trim();
  const answer = typeof actual === 'number' ? write(actual, raw_actual, actual_shown ?? undefined) : null;
  const row = { ...askedIn(record), sql, value: sql ? null : (givenNumber(record, write) ?? answer) };
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value));
}

function keyOfEntry(entry: Record<string, unknown>): string {
  return rowKey(Object.fromEntries(Object.entries(entry).filter(([, value]) => typeof value === 'string')));
}

/** Refuses a file that added lines would break. */
function entriesIn(text: string, file: string): unknown[] {
  let documents: unknown[];
  try {
    documents = loadAll(text, { schema: AS_TEXT });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new UserError(`${file}, line ${(error.mark?.line ?? 0) + 1}: ${error.reason}. Mend it and apply again.`);
  }
  const entries = documents[0] || [];
  const firstLine = /^ *(?!#|---)\S.*/m.exec(text)?.[0] ?? '-';
  if (documents.length > 1 || !Array.isArray(entries) || !/^ *-/.test(firstLine) || /^\.\.\.\s/m.test(text)) {
    throw new UserError(`${file} should be one list, with a dash before each entry. Mend it and apply again.`);
  }
  return entries;
}
