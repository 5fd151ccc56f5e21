/** A file's text, with one kind of line ending. */
export async function decode(bytes: Uint8Array): Promise<string> {
  const utf8 = new TextDecoder().decode(bytes);
  // The detector takes longer to load than most files take to read, so it is kept for those that are not UTF-8.
  const isUtf8 = !utf8.includes('\uFFFD') && ![0, 1].some((at) => bytes[at] === 0 && bytes[at + 2] === 0);
  const text = isUtf8 ? utf8 : await decodeDetected(bytes);
  return text.replace(/\r\r\n|\r\n?/g, '\n').replace(/^\uFEFF/gm, '');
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
