import { figureOf, looksNumeric } from './figure.ts';
import type { Ink, Lettering } from './ink.ts';

export interface Reading {
  text: string;
  confidence: number;
  doubt?: string | undefined;
}

/** OCR of one line, after scaling it by `scale`. */
export type Recognise = (ink: Ink, scale: number) => Promise<Reading>;

/** The sizes, in pixels, at which a line is read. What OCR gets wrong at one it seldom gets wrong alike at the next. */
const SIZES = [30, 22, 40];
/** From this size on, a point, a comma and a minus sign are plain from their shapes. */
const CLEAR_SIZE = 14;
const SURE = 85;

/** Reads words once. Reads a number until two readings agree, and holds it against the shapes of its glyphs. */
export async function readLine(ink: Ink, lettering: Lettering, recognise: Recognise): Promise<Reading> {
  const readings: Reading[] = [];
  for (const size of SIZES) {
    const { text, confidence } = await recognise(ink, size / lettering.size);
    const reading = { confidence, ...byShape(text.replace(/[−–—]/g, '-').trim(), lettering) };
    const isNumber = looksNumeric(reading.text);
    if (readings.length === 0 && !isNumber && confidence >= SURE && lettering.shape.length > 2) return reading;
    const twin = readings.find((earlier) => compact(earlier.text) === compact(reading.text));
    readings.push(reading);
    if (twin && !reading.doubt && (!isNumber || figureOf(reading.text))) {
      const best = twin.confidence > confidence ? twin : reading;
      return { ...best, doubt: rivalry(best, readings) };
    }
  }
  const merit = ({ text, confidence, doubt }: Reading): number =>
    confidence + (figureOf(text) ? 15 : 0) - (doubt ? 30 : 0);
  const best = readings.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  return { ...best, doubt: best.doubt ?? rivalry(best, readings) };
}

/** OCR drops signs and points without losing confidence. Where the glyphs are clear, their shapes put them back. */
function byShape(text: string, { size, shape }: Lettering): Pick<Reading, 'text' | 'doubt'> {
  if (!looksNumeric(text)) return { text };
  const read = compact(text).replace(/[^-.,]/g, '#');
  if (read === shape) return { text };
  const characters = text.match(/ ?[^-., ]/g) ?? [];
  if (size >= CLEAR_SIZE && characters.length === shape.split('#').length - 1) {
    return { text: shape.replace(/#/g, () => characters.shift()!).replace(/([-.,]) /g, '$1') };
  }
  // Small or bold glyphs run together, so only a mark or a glyph too many tells of a mistake.
  const marks = (pattern: string): number => pattern.replace(/#/g, '').length;
  const isShort = shape.length > read.length || marks(shape) > marks(read);
  return { text, doubt: isShort ? 'A sign, a point or a digit may be missing.' : undefined };
}

/** Another reading that is a number too, and about as likely. */
function rivalry(best: Reading, readings: Reading[]): string | undefined {
  const rival = readings.find(
    ({ text, confidence, doubt }) =>
      !doubt && figureOf(text) && compact(text) !== compact(best.text) && confidence > best.confidence - 20,
  );
  return rival && `It may be ${rival.text}.`;
}

function compact(text: string): string {
  return text.replace(/ /g, '');
}
