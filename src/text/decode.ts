/* oxlint-disable no-control-regex */

/** What padding, terminals and joined files leave in text: NULs, colour codes and further byte-order marks. */
const LITTER = /[\0\x1A\uFEFF]|\x1B\[[\d;]*m/g;

/** A file's text, with one kind of line ending. */
export async function decode(bytes: Uint8Array): Promise<string> {
  const utf8 = new TextDecoder().decode(bytes);
  // The detector takes longer to load than most files take to read, so it is kept for those that are not UTF-8.
  const isUtf8 = !utf8.includes('\uFFFD') && !/^.?\0.\0/s.test(utf8);
  const text = isUtf8 ? utf8 : await decodeDetected(bytes);
  return text.replace(/\r\r\n|\r\n?/g, '\n').replace(LITTER, '');
}

async function decodeDetected(bytes: Uint8Array): Promise<string> {
  const [{ legacyHookDecode }, { chardet }] = await Promise.all([
    import('@exodus/bytes/encoding-lite.js'),
    import('jschardet'),
  ]);
  const includeEncodings = ['utf-8', 'windows-1252', 'utf-16-le', 'utf-16-be'];
  const { encoding } = chardet.detect(bytes, { maxBytes: bytes.length, includeEncodings });
  return legacyHookDecode(bytes, encoding?.replace(/-(?=[lb]e$)/i, '') ?? 'utf-8');
}

export function isBinary(text: string): boolean {
  return /[\x01-\x08\x0E-\x19].*[\x01-\x08\x0E-\x19]/s.test(text.slice(0, 2000));
}
