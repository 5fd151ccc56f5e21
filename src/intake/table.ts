import { withoutFormulaGuard } from '../text/csv.ts';
import { type Column, columnsOf, entryOf, fieldNamed } from './columns.ts';
import { type Cell, type Entry, isNumber, isYear, quoted, type Reading } from './entry.ts';
import { addEntries } from './other-columns.ts';
import { isStatement, readsLikeQuestion } from './statement.ts';

export interface TableRow {
  line: number;
  cells: Cell[];
  /** The row as it was typed, where cells are set apart by a character that their text may hold too. */
  raw?: string;
}

/** Puts together the cells that an unquoted delimiter split. `header` is absent where the table has none. */
export type Mend = (rows: TableRow[], header?: { row: TableRow; columns: Column[] }) => TableRow[];

/** How far down a header is looked for, unless its names leave no doubt. */
const TITLE_ROWS = 30;
const FOOTNOTE =
  /^\s*(?:[*†©#]|\(\d+ rows?\)|(?:sources?|notes?|filters?|applied filters)\s*:|(?:generated|exported|printed|last updated)\b)/i;

/** Reads rows of cells from any format. A file may hold several tables, each under its own header. */
export function readTable(all: TableRow[], reading: Reading, mend: Mend = (rows) => rows): void {
  const rows = all.filter(({ cells }) => cells.some(isFilled));
  let starts = rows.flatMap((row, index) => (isNamedHeader(row) ? index : []));
  if (starts.length === 0) starts = likelyHeader(rows);
  if (starts.length === 0) return readHeaderless(mend(rows), reading);

  for (const row of rows.slice(0, starts[0])) passOverTitle(row, reading);
  starts.forEach((start, index) => {
    const header = rows[start]!;
    const names = header.cells.map((cell) => cleaned(cell).text.trim());
    const columns = columnsOf(names, header.line, reading);
    readBody(mend(rows.slice(start + 1, starts[index + 1]), { row: header, columns }), columns, reading);
  });
}

export function isFilled(cell: Cell): boolean {
  return cell.text.trim() !== '' || cell.flaw !== undefined;
}

export function isEvidence(cell: Cell): boolean {
  return isNumber(cell) || isStatement(cell.text);
}

/** Two known names in one row make a header wherever it stands. */
export function isNamedHeader({ cells }: TableRow): boolean {
  const fields = new Set(cells.map(({ text }) => fieldNamed(text)));
  fields.delete(undefined);
  return fields.size > 1 && !holdsData(cells);
}

function holdsData(cells: Cell[]): boolean {
  return cells.some((cell) => isEvidence(cleaned(cell)) && !isYear(cell.text));
}

/** The last row above the data that has a known name or, failing that, words above numbers. */
function likelyHeader(rows: TableRow[]): number[] {
  const top = rows.slice(0, TITLE_ROWS);
  const firstData = top.findIndex(
    ({ cells }) => holdsData(cells) || cells.some(({ text }) => text.trimEnd().endsWith('?')),
  );
  const above = firstData < 0 ? top : top.slice(0, firstData);
  const filled = ({ cells }: TableRow): Cell[] => cells.filter(isFilled);
  const width = firstData < 0 ? 1 : Math.min(filled(top[firstData]!).length, 2);
  const isNamed = (row: TableRow): boolean =>
    filled(row).some(({ text }) => {
      const field = fieldNamed(text);
      if (field === 'question' || field === 'statement')
        return filled(row).length >= width || !holdsData(top[firstData]!.cells.slice(1, 2));
      // "Amount,2026" is a tile, but "Metric,2026" is a header.
      return field !== undefined && filled(row).length >= width && (field === 'label' || !row.cells.some(isNumber));
    });
  const named = above.findLastIndex(isNamed);
  if (named >= 0) return [named];
  if (firstData < 0) return [];

  const column = top[firstData]!.cells.findLastIndex(isEvidence);
  const byShape = above.findIndex(({ cells }) => {
    const heading = cells[column]?.text.trim() ?? '';
    return (
      column > 0 &&
      heading !== '' &&
      !NO_VALUE.test(heading) &&
      !cells.some(isNumber) &&
      !cells[0]!.text.trimEnd().endsWith(':')
    );
  });
  return byShape < 0 ? [] : [lastOfTitles(above, byShape, column)];
}

const NO_VALUE = /^(?:n\/?a|null|none|nan|tbd|no data|[-–—?]+|#.*)$/i;

/** "Exported,Monday" above "Thing,This quarter" is a title: a blank line or a narrower row gives it away. */
function lastOfTitles(above: TableRow[], first: number, column: number): number {
  const last = above.findLastIndex(
    (row, index) =>
      index > first &&
      row.line > above[index - 1]!.line + 1 &&
      row.cells[column] &&
      isFilled(row.cells[column]) &&
      !NO_VALUE.test(row.cells[column].text.trim()),
  );
  return Math.max(first, last);
}

function passOverTitle({ line, cells }: TableRow, reading: Reading): void {
  const text = cells
    .filter(isFilled)
    .map((cell) => cell.text)
    .join(', ');
  if (holdsData(cells) || text.trimEnd().endsWith('?')) reading.skip(line, `${quoted(text)} stands above the header`);
  else reading.note(line, `${quoted(text)} was passed over as a title.`);
}

function readBody(rows: TableRow[], columns: Column[], reading: Reading): void {
  const [first] = rows;
  const named = new Set(columns.map(({ field }) => field));
  if (
    first &&
    rows.length === 1 &&
    !named.has('label') &&
    !named.has('actual') &&
    first.cells.length > 1 &&
    first.cells.every(isNumber)
  ) {
    // One row of numbers under their names is how a query's result, or a strip of tiles, is exported.
    first.cells.forEach((value, index) =>
      reading.entries.push({ line: first.line, label: { text: columns[index]?.name ?? '' }, value }),
    );
    return;
  }
  const entries: Entry[] = [];
  for (const { line, cells } of rows) {
    const { text } = cells[0]!;
    if (FOOTNOTE.test(text) && !readsLikeQuestion(text) && !cells.slice(1).some(isFilled))
      reading.skip(line, `${quoted(text)} is a footnote`);
    else entries.push(entryOf(line, columns, cells.map(cleaned)));
  }
  addEntries(entries, named, reading);
}

function readHeaderless(rows: TableRow[], reading: Reading): void {
  const firstWide = rows.findIndex(({ cells }) => cells.filter(isFilled).length > 1);
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(isFilled)), Infinity);
  rows.forEach(({ line, cells }, index) => {
    const [first, second, ...rest] = cells.slice(margin, cells.findLastIndex(isFilled) + 1).map(cleaned) as [
      Cell,
      ...Cell[],
    ];
    const words = isFilled(first) ? first : undefined;
    if (!second) {
      const isRemark =
        (index < firstWide || FOOTNOTE.test(first.text)) && !readsLikeQuestion(first.text) && !isStatement(first.text);
      if (isRemark) reading.skip(line, `${quoted(first.text)} is a title or a footnote`);
      else if (!/\p{L}/u.test(first.text) || isNumber(first)) reading.skip(line, `${quoted(first.text)} has no label`);
      else reading.entries.push({ line, question: first });
      return;
    }
    const [statement, ...surplus] = [first, second, ...rest].filter(({ text }) => isStatement(text));
    if (surplus.length > 0) {
      throw reading.refusal(
        line,
        'there are two statements and no header. Add one that names them "sql" and "ai_sql".',
      );
    }
    const [name, value] =
      statement === first ? [second, rest[0]] : [words, statement === second ? rest.find(isNumber) : second];
    const filledValue = value && isFilled(value) ? value : undefined;
    const context = rest
      .filter((cell) => cell !== statement && cell !== value && isFilled(cell))
      .map(({ text }) => text.trim());
    const entry: Entry = {
      line,
      statement,
      value: filledValue,
      [filledValue || context.length > 0 ? 'label' : 'question']: name,
    };
    if (context.length > 0) entry.context = { text: context.join(', ') };
    reading.add(entry);
  });
}

/** A cell without what spreadsheets and word processors put around its text. */
export function cleaned(cell: Cell): Cell {
  if (!/^\s*['="“„]/.test(cell.text)) return cell;
  const wrapped = /^(?:\s+"|=")([^"]*)"\s*$|^\s*[“„]([^“”]*)[”“]\s*$|^'([^\p{L}']*\d[^\p{L}']*)$/u.exec(cell.text);
  return { ...cell, text: wrapped?.[1] ?? wrapped?.[2] ?? wrapped?.[3] ?? withoutFormulaGuard(cell.text) };
}
