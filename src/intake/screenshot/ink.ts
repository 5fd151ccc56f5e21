import { blobsOf } from './blobs.ts';
import { around, type Box, gapAcross, heightOf, median, middleOf, widthOf } from './box.ts';
import { backgroundOf, type Colour, colourAt, contrast, type Picture } from './picture.ts';

/** A line of writing as black on white, whatever its colours were. */
export interface Ink {
  width: number;
  height: number;
  grey: Uint8Array;
}

/** What the shapes alone say of a line. */
export interface Lettering {
  /** From the baseline to the top of its digits or capitals, in pixels. */
  size: number;
  /** A character for each glyph: `.`, `,`, `-`, or `#` for any other. */
  shape: string;
}

export function inkOf(picture: Picture, line: Box): Ink {
  const [width, height] = [widthOf(line) + 1, heightOf(line) + 1];
  const background: Colour = backgroundOf(picture, line);
  const contrasts = new Uint8Array(width * height).map((_, at) =>
    contrast(colourAt(picture, line.left - 1 + (at % width), line.top - 1 + at / width), background),
  );
  const full = Math.max(1, contrasts.toSorted()[Math.floor(contrasts.length * 0.98)]!);
  // The faintest part is dropped: it is JPEG's ringing, a gradient, or a chart's fill behind the text.
  const faint = full * (height > 24 ? 0.3 : 0.1);
  const grey = contrasts.map((value) => 255 - 255 * Math.max(0, Math.min(1, (value - faint) / (full - faint))));
  return { width, height, grey };
}

export function letteringOf({ width, grey }: Ink): Lettering {
  const mask = grey.map((value) => Number(value < 150));
  const glyphs: Box[] = [];
  for (const blob of blobsOf(mask, width)) {
    const last = glyphs.at(-1);
    // The parts of a percent sign, a colon or an i stand over one another.
    const isPart = last && -gapAcross(last, blob) > 0.3 * Math.min(widthOf(last), widthOf(blob));
    if (isPart) glyphs[glyphs.length - 1] = around([last, blob]);
    else glyphs.push(blob);
  }
  const tallest = Math.max(0, ...glyphs.map(heightOf));
  const letters = glyphs.filter((glyph) => heightOf(glyph) > tallest / 2);
  const baseline = letters.map(({ bottom }) => bottom).sort((a, b) => a - b)[(letters.length - 1) >> 1] ?? 0;
  const tops = letters.map(({ top }) => top);
  const size = baseline - Math.min(median(tops), Math.min(...tops) + 0.1 * tallest);
  const characterOf = (glyph: Box): string => {
    const rise = (baseline - middleOf(glyph)) / size;
    if (heightOf(glyph) < 0.25 * size && widthOf(glyph) > 1.5 * heightOf(glyph) && rise > 0.25) return '-';
    if (glyph.top < baseline - 0.33 * size) return '#';
    return glyph.bottom - baseline > 0.08 * size ? ',' : '.';
  };
  return { size: letters.length > 0 ? size : 0, shape: glyphs.map(characterOf).join('') };
}
