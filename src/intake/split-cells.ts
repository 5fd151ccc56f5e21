import { startsLikeQuery } from '../text/sql-lexer.ts';
import type { Column } from './columns.ts';
import { type Cell, isNumber, quoted, type Reading } from './entry.ts';
import { endsLikeQuestion, isCutShort, isStatement } from './statement.ts';
import { cleaned, isFilled, type Mend, type TableRow } from './table.ts';

/** A row in more pieces than this is refused rather than searched. */
const MAX_PIECES = 200;

/**
 * Files typed by hand leave out the quotes around `1,204` or `SELECT a, b`. Such a row is put together again where
 * that can be done in one way only, and refused otherwise.
 */
export function mendSplitCells(delimiter: string, reading: Reading): Mend {
  return (given, header) => {
    const rows = given.map((row) => withLooseQuotes(row, delimiter));
    const table = { delimiter, reading, rows };
    return header ? mendUnderHeader(table, header.row, header.columns) : mendHeaderless(table);
  };
}

interface Table {
  delimiter: string;
  reading: Reading;
  rows: TableRow[];
}

function glued(cells: Cell[], delimiter: string): Cell {
  return { text: cells.map(({ text }) => text).join(delimiter) };
}

/** Whether no quote stands between a cell and the next. */
function runsOn({ raw = '', cells }: TableRow, index: number, delimiter: string): boolean {
  const [cell, next] = [cells[index], cells[index + 1]];
  return Boolean(cell && next && raw.includes(cell.text.slice(-20) + delimiter + next.text.slice(0, 20)));
}

/** Curly quotes, and straight ones after a space, are no quotes to a CSV parser. */
function withLooseQuotes(row: TableRow, delimiter: string): TableRow {
  if (!/ "|[“„]/.test(row.raw ?? '') || row.cells.length > MAX_PIECES) return row;
  const cells = [...row.cells];
  for (let open = 0; open < cells.length; open++) {
    if (!/^(?:\s+"[^"]*|\s*[“„][^“”]*)$/.test(cells[open]!.text)) continue;
    const close = cells.findIndex(({ text }, index) => index > open && /["”“]\s*$/.test(text));
    if (close > 0) cells.splice(open, close - open + 1, glued(cells.slice(open, close + 1), delimiter));
  }
  return { ...row, cells };
}

/** How many cells from `index` on make one number with thousands separators. */
function lengthOfNumber(row: TableRow, index: number, delimiter: string): number {
  if (delimiter !== ',' || !/^\D*\d{1,3}$/.test(row.cells[index]?.text ?? '')) return 1;
  for (let length = Math.min(7, row.cells.length - index); length > 1; length--) {
    const pieces = row.cells.slice(index, index + length);
    const endsInGroup = /^\d{3}(?!\d)/.test(pieces.at(-1)!.text);
    if (endsInGroup && isNumber(glued(pieces, ',')) && runsOn(row, index, ',')) return length;
  }
  return 1;
}

/** Whether some row has a number after `index` that cannot be the tail of the one before it. */
function numbersFollow({ rows, delimiter }: Table, index: number): boolean {
  return rows.some((row) => isNumber(row.cells[index + 1]) && lengthOfNumber(row, index, delimiter) === 1);
}

function refuse({ reading, delimiter }: Table, { line, raw = '' }: TableRow): never {
  const fix = `Put quotes around each cell that holds ${delimiter === '\t' ? 'a tab' : `a "${delimiter}"`}.`;
  throw reading.refusal(line, `it is not clear where the cells of ${quoted(raw)} end. ${fix}`);
}

function mendUnderHeader(table: Table, header: TableRow, columns: Column[]): TableRow[] {
  const { rows, delimiter, reading } = table;
  const spaced = header.cells.some(({ text }, index) => index > 0 && text.startsWith(' '));
  const valueAt = columns.findIndex(({ field }) => field === 'value');
  const after = columns[valueAt + 1];
  const wordsFollow =
    valueAt >= 0 &&
    after?.field !== 'actual' &&
    !numbersFollow(table, valueAt) &&
    (after?.field === 'statement' ||
      /^(?:notes?|comments?)$/i.test(after?.name ?? '') ||
      rows.some(
        ({ cells }) =>
          isNumber(cells[valueAt]) &&
          (cells.length <= valueAt + 1 ||
            (isFilled(cells[valueAt + 1]!) &&
              !isNumber(cells[valueAt + 1]) &&
              !/^\s*(?:n\/a|-)\s*$/i.test(cells[valueAt + 1]!.text))),
      ));

  /** A short row hides a split cell: its tail fills the columns that were left out. */
  const spillsOver = (row: TableRow): boolean =>
    columns.some(({ field }, index) => {
      const [cell, next] = [row.cells[index], row.cells[index + 1]];
      if (!cell || !next || !isFilled(next)) return false;
      if (field === 'value') return wordsFollow && lengthOfNumber(row, index, delimiter) > 1;
      const isSql = field === 'statement' || field === 'ai_sql';
      if (delimiter !== ',' || (!isSql && field !== 'question')) return false;
      const continues =
        (!spaced && next.text.startsWith(' ') && !startsLikeQuery(next.text)) ||
        (isSql && lacksFrom(cell.text, row.cells.slice(index + 1)));
      return continues && (isSql || endsLikeQuestion(next.text)) && runsOn(row, index, delimiter);
    });

  return rows.map((row) => {
    const filled = row.cells.findLastIndex(isFilled) + 1;
    // A spreadsheet pads every row to one width, so a longer one has a split cell even if it ends in an empty one.
    const overflows =
      filled > columns.length ||
      (row.cells.length > columns.length &&
        columns.some((_, index) => index + 1 < filled && lengthOfNumber(row, index, delimiter) > 1));
    if (!overflows && !spillsOver(row)) return row;
    if (row.cells.length > MAX_PIECES) refuse(table, row);
    const pieces = row.cells.slice(0, Math.max(filled, columns.length));
    const search = (cells: Cell[], width: number, strict: boolean): Cell[][] =>
      arrangements(cells, columns.slice(0, width), delimiter, strict);
    let ways = overflows ? search(row.cells, columns.length, !spaced) : [];
    for (let width = columns.length; ways.length === 0 && width > 0; width--) {
      if (width < filled) ways = search(pieces.slice(0, filled), width, !spaced);
      if (overflows && width === columns.length && ways.length === 0 && isOnlyLonger(row, columns)) return row;
    }
    if (
      ways.length !== 1 ||
      (!overflows &&
        row.cells[valueAt] &&
        ways[0]![valueAt]?.text !== row.cells[valueAt].text &&
        lengthOfNumber(row, valueAt, delimiter) > 1)
    )
      refuse(table, row);
    reading.note(row.line, `a cell holds an unquoted "${delimiter}" and was put together again.`);
    return { ...row, cells: ways[0]! };
  });
}

function lacksFrom(sql: string, rest: Cell[]): boolean {
  if (!startsLikeQuery(sql) || startsLikeQuery(rest[0]!.text)) return false;
  return !/\bfrom\b/i.test(sql) && rest.some(({ text }) => /\bfrom\b/i.test(text) && !startsLikeQuery(text));
}

/** The cells under the header are sound, and what follows them is a remark. */
function isOnlyLonger({ cells }: TableRow, columns: Column[]): boolean {
  const [last, extra] = [cells[columns.length - 1]!, cells[columns.length]!];
  if (/\d$/.test(last.text) && /^\d/.test(extra.text)) return false;
  return columns.every(
    ({ field }, index) =>
      field !== 'value' ||
      !cells.slice(index + 1).some((cell, at) => isNumber(cell) && (at === 0 || !isNumber(cells[index]))),
  );
}

/** Up to two ways of giving each column a run of pieces that suits it. */
function arrangements(pieces: Cell[], columns: Column[], delimiter: string, strict: boolean): Cell[][] {
  const known = new Map<number, Cell[][]>();
  const from = (start: number, column: number): Cell[][] => {
    if (column === columns.length) return start === pieces.length ? [[]] : [];
    const key = start * columns.length + column;
    if (known.has(key)) return known.get(key)!;
    const ways: Cell[][] = [];
    const opensMidSentence = strict && column > 0 && /^ [^"“]/.test(pieces[start]?.text ?? '');
    for (let end = start + 1; !opensMidSentence && end <= pieces.length && ways.length < 2; end++) {
      const rests = from(end, column + 1);
      const run = pieces.slice(start, end);
      if (rests.length > 0 && suits(run, columns[column]!, delimiter))
        ways.push(...rests.map((rest) => [glued(run, delimiter), ...rest]));
    }
    known.set(key, ways);
    return ways;
  };
  return from(0, 0);
}

function suits(run: Cell[], { field }: Column, delimiter: string): boolean {
  const cell = cleaned(glued(run, delimiter));
  if (!isFilled(cell)) return true;
  if (field === 'value') return isNumber(cell);
  if (field === 'statement' || field === 'ai_sql')
    return (
      startsLikeQuery(cell.text) &&
      !isCutShort(cell.text) &&
      !(run.length > 1 && delimiter === ',' && !isFilled(run.at(-1)!))
    );
  if (run.length === 1) return true;
  if (field !== 'label' && field !== 'question' && isNumber(cell)) return true;
  // In prose a comma is followed by a space, or stands inside a number.
  return (
    field !== 'db' &&
    run.every(
      ({ text }, index) =>
        index === 0 || text.startsWith(' ') || (/\D \S*\d$/.test(run[index - 1]!.text) && /^\d{3}\b/.test(text)),
    )
  );
}

function mendHeaderless(table: Table): TableRow[] {
  const { rows, delimiter, reading } = table;
  const thirdIsOwn = numbersFollow(table, 1);
  const someAreNarrow = rows.some((row) => isNumber(row.cells[1]) && lengthOfNumber(row, 1, delimiter) === 1);
  return rows.map((row) => {
    let cells = row.cells.slice(0, row.cells.findLastIndex(isFilled) + 1);
    if (cells.length < 2 || delimiter !== ',') return row;
    const join = (start: number, end: number): void => {
      cells = cells.toSpliced(start, end - start, glued(cells.slice(start, end), delimiter));
    };
    const sqlAt = cells.findIndex(
      ({ text }, index) => startsLikeQuery(text) && isStatement(glued(cells.slice(index, index + 20), delimiter).text),
    );
    if (sqlAt >= 0 && sqlAt < cells.length - 1 && runsOn(row, sqlAt, delimiter)) {
      const [sql, rest] = [cells[sqlAt]!.text, cells.slice(sqlAt + 1)];
      if (isCutShort(sql) || lacksFrom(sql, rest) || (rest[0]!.text.startsWith(' ') && !startsLikeQuery(rest[0]!.text)))
        join(sqlAt, cells.length);
      else if (
        /\b(?:by|from)\s+[\w.]+$/i.test(sql) &&
        /^[a-z_\d.]+(?: |$)/.test(rest[0]!.text) &&
        /\bby\s+[\w.]+$/i.test(sql)
      )
        refuse(table, row);
    }
    const proseEnd = cells.findIndex(
      (cell, index) =>
        index > 0 && (!cell.text.startsWith(' ') || isNumber(cleaned(cell)) || isStatement(cleaned(cell).text)),
    );
    const end = proseEnd < 0 ? cells.length : proseEnd;
    if (end > 1 && (proseEnd > 0 || endsLikeQuestion(cells.at(-1)!.text)) && runsOn(row, 0, delimiter)) join(0, end);

    const length = lengthOfNumber({ ...row, cells }, 1, delimiter);
    if (length > 1 && !thirdIsOwn) {
      if (!someAreNarrow && /^\s*\d+$/.test(cells[1]!.text)) refuse(table, row);
      join(1, 1 + length);
      reading.note(row.line, `${quoted(cells[1]!.text)} has no quotes around it and was read as one number.`);
    }
    return { ...row, cells };
  });
}
