import type { OutputFacts } from '../model/comparison.ts';
import type { Cell, ResultSet, ValueType } from '../model/result-set.ts';
import { cutOf, isText, noiseOf, type Source } from './cells.ts';
import { hashNumber, hashText, mix } from './hash.ts';
import { numberOf, textOf } from './values.ts';

interface Profile {
  /** By row. Cells that are exactly equal share a hash. */
  hashes: Int32Array;
  /** The numbers, and the hashes of all other cells. */
  numbers: Float64Array;
  others: Int32Array;
  /** Whether any of the numbers is more than text that reads as one. */
  numeric: boolean;
  /** The most that `noiseOf` and `cutOf` give for any cell. */
  noise: number;
  cut: number;
}

/** One column of a result. What takes a pass over the rows is worked out when first needed. */
export class Column implements Source {
  readonly rows: Cell[][];
  readonly index: number;
  readonly name: string;
  readonly type: ValueType;
  readonly facts: OutputFacts | undefined;
  #profile: Profile | undefined;
  #isSorted = false;

  constructor({ rows, columns }: ResultSet, index: number, facts: OutputFacts | undefined) {
    this.rows = rows;
    this.index = index;
    this.name = columns[index]!.name;
    this.type = columns[index]!.type;
    this.facts = facts;
  }

  cell(row: number): Cell {
    return this.rows[row]![this.index]!;
  }

  get profile(): Profile {
    return (this.#profile ??= profileOf(this));
  }

  /** The column's values as a bag, in ascending order. */
  get sorted(): Pick<Profile, 'numbers' | 'others'> {
    if (!this.#isSorted) {
      this.profile.numbers.sort();
      this.profile.others.sort();
      this.#isSorted = true;
    }
    return this.profile;
  }
}

export function columnsOf(result: ResultSet, outputs: OutputFacts[] | undefined): Column[] {
  // Facts go by position, so they say nothing of a result of another width.
  const facts = outputs?.length === result.columns.length ? outputs : [];
  return result.columns.map((_, index) => new Column(result, index, facts[index]));
}

function profileOf(column: Column): Profile {
  const { length } = column.rows;
  const hashes = new Int32Array(length);
  const numbers = new Float64Array(length);
  const others = new Int32Array(length);
  let [numberCount, otherCount, noise, cut, numeric] = [0, 0, 0, 0, false];
  for (let row = 0; row < length; row++) {
    const cell = column.cell(row);
    const number = numberOf(cell);
    if (Number.isNaN(number)) {
      hashes[row] = others[otherCount++] = cell === null ? 0 : hashText(textOf(cell));
      continue;
    }
    hashes[row] = hashExactly(cell, number);
    numbers[numberCount++] = number;
    numeric ||= !isText(cell, column);
    noise = Math.max(noise, noiseOf(cell, column));
    cut = Math.max(cut, cutOf(cell, column));
  }
  return {
    hashes,
    numbers: numberCount < length ? numbers.slice(0, numberCount) : numbers,
    others: otherCount < length ? others.slice(0, otherCount) : others,
    numeric,
    noise,
    cut,
  };
}

/** Long ids and decimals that share a double are told apart by their digits. */
function hashExactly(cell: Cell, number: number): number {
  if (typeof cell === 'number' || typeof cell === 'boolean' || Number.isSafeInteger(number)) return hashNumber(number);
  const text = String(cell);
  const digits = text.length > 15 && text.includes('.') ? text.replace(/\.?0*$/, '') : text;
  return digits.length > 15 ? mix(hashNumber(number), hashText(digits)) : hashNumber(number);
}
