import { type Blob, blobsOf } from './blobs.ts';
import { type Box, centreOf, contains, heightOf, middleOf, widthOf } from './box.ts';
import { backgroundOf, colourAt, contrast, type Picture, strength } from './picture.ts';

/** Nothing lower than this, in pixels, can be read. */
export const LEAST_HEIGHT = 6;

/** The outlines that may be letters, or touching runs of letters. Edges find text of any size on any colour. */
export function letterOutlines(picture: Picture, leastContrast: number): Box[] {
  const blobs = blobsOf(edgesOf(picture, leastContrast), picture.width).filter(({ pixels }) => pixels > 2);
  const dropped = new Set<Blob>();
  blobs.forEach((blob, index) => {
    if (isStroke(blob)) dropped.add(blob);
    if (dropped.has(blob) || heightOf(blob) < 2 * LEAST_HEIGHT) return;
    const inside: Blob[] = [];
    for (let next = index + 1; (blobs[next]?.left ?? Infinity) < blob.right; next++) {
      if (contains(blob, blobs[next]!)) inside.push(blobs[next]!);
    }
    if (holdsText(picture, blob, inside)) dropped.add(blob);
    else for (const hole of inside) if (heightOf(blob) > 20) dropped.add(hole);
  });
  return blobs.filter((blob) => !dropped.has(blob));
}

function edgesOf({ width, height, rgb }: Picture, leastContrast: number): Uint8Array {
  const edges = new Uint8Array(width * height);
  const step = (a: number, b: number): number =>
    strength(rgb[a]! - rgb[b]!, rgb[a + 1]! - rgb[b + 1]!, rgb[a + 2]! - rgb[b + 2]!);
  for (let y = 1; y < height; y++) {
    for (let at = y * width + 1; at < (y + 1) * width; at++) {
      if (step(3 * at, 3 * at - 3) >= leastContrast || step(3 * at, 3 * (at - width)) >= leastContrast) edges[at] = 1;
    }
  }
  return edges;
}

/** Rules, borders and chart lines: long, with too little outline for their size to be writing. */
function isStroke(blob: Blob): boolean {
  const [width, height] = [widthOf(blob), heightOf(blob)];
  if (height < LEAST_HEIGHT) return width > 60;
  if (height > 24 && height > 14 * width) return true;
  return width > 2.5 * height && blob.pixels < 3.2 * width;
}

/** A card, a pill or a gauge holds writing; a letter holds only holes, through which the background shows. */
function holdsText(picture: Picture, outer: Box, inside: Box[]): boolean {
  const background = backgroundOf(picture, outer);
  const isHole = (box: Box): boolean =>
    widthOf(box) < 2.5 * heightOf(box) &&
    [-0.1, 0, 0.1].every(
      (shift) => contrast(colourAt(picture, centreOf(box) + shift * widthOf(box), middleOf(box)), background) < 40,
    );
  const writing = inside.filter(
    (box) => heightOf(box) >= LEAST_HEIGHT && (!isHole(box) || contrast(backgroundOf(picture, box), background) < 10),
  );
  // The dot of a dotted zero is not writing, nor is one odd hole.
  const isLetterShaped = widthOf(outer) < 0.9 * heightOf(outer);
  return writing.length > (isLetterShaped ? 2 : 0);
}
