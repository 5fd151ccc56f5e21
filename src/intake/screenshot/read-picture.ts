import { UserError } from '../../model/user-error.ts';
import { count } from '../../text/wording.ts';
import { frameOf } from './frames.ts';
import { inkOf, letteringOf } from './ink.ts';
import { findLines } from './lines.ts';
import type { Phrase } from './phrase.ts';
import type { Picture } from './picture.ts';
import { readLine, type Recognise } from './read-line.ts';

/** The least step in brightness, of 255, between writing and what is behind it. */
const LEAST_CONTRAST = 30;
const MOST_LINES = 3000;

/** OCR of a whole page misses huge and coloured digits, so each line is found, made black on white and read alone. */
export async function readPhrases(picture: Picture, recognise: Recognise): Promise<Phrase[]> {
  const lines = findLines(picture, LEAST_CONTRAST);
  if (lines.length > MOST_LINES) {
    throw new UserError(`The picture holds over ${count(MOST_LINES, 'piece')} of text. Crop it to the tiles you want.`);
  }
  const phrases: Phrase[] = [];
  for (const line of lines) {
    const ink = inkOf(picture, line);
    const lettering = letteringOf(ink);
    if (lettering.size < 5) continue;
    const reading = await readLine(ink, lettering, recognise);
    if (reading.text) phrases.push({ ...line, ...reading, size: lettering.size, frame: frameOf(picture, line) });
  }
  return phrases;
}
