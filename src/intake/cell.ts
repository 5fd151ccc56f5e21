import { withoutFormulaGuard } from '../text/csv.ts';
import { readNumber } from '../text/number.ts';

export interface Cell {
  text: string;
  /** The file itself stores a number here, so its decimal mark is a point in every locale. */
  typed?: boolean;
  /** Why this is no number, whatever it looks like: "is a date". */
  flaw?: string;
}

export interface TableRow {
  line: number;
  cells: Cell[];
  /** The row as it was typed, where cells are set apart by a character that their text may hold too. */
  raw?: string;
}

export function isFilled(cell: Cell): boolean {
  return cell.flaw !== undefined || cell.text.trim() !== '';
}

export function isNumber(cell: Cell | undefined): boolean {
  return cell !== undefined && !cell.flaw && readNumber(cell.text) !== null;
}

export function isYear(text: string): boolean {
  return /^\s*(?:19|20)\d\d\s*$/.test(text);
}

/** What stands where a number is missing. */
export function isPlaceholder(text: string): boolean {
  return /^(?:n\/?a|null|none|nan|-?inf(?:inity)?|tbd|no data|[-–—?]+|#\S+)$/i.test(text.trim());
}

/** `="0042"`, `'42`, straight quotes after a space, and curly quotes. */
const WRAPPED = /^(?:\s+|=)"([^"]*)"\s*$|^\s*[“„]([^“”]*)[”“]\s*$|^'([^\p{L}']+)$/u;

/** A cell without what spreadsheets and word processors put around its text. */
export function cleaned(cell: Cell): Cell {
  if (cell.flaw || !/^\s*['="“„]/.test(cell.text)) return cell;
  const [, straight, curly, digits] = WRAPPED.exec(cell.text) ?? [];
  return { ...cell, text: straight ?? curly ?? digits ?? withoutFormulaGuard(cell.text) };
}
