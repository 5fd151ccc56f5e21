import { EVENT_ID, getScalarValue, parseEvents } from 'js-yaml';

interface Collection {
  path: string;
  isMapping: boolean;
  seen: number;
  /** The path of the key read last. */
  keyPath: string;
}

export function childPath(path: string, key: string | number): string {
  return `${path}\0${key}`;
}

/** The line of every key and list item, by its path. */
export function linesByPath(source: string): Map<string, number> {
  const lines = new Map<string, number>();
  const open: Collection[] = [];
  let line = 1;
  let counted = 0;

  for (const event of parseEvents(source, {})) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    const isScalar = event.type === EVENT_ID.SCALAR;
    const offset = isScalar ? event.valueStart : event.type === EVENT_ID.ALIAS ? event.anchorStart : event.start;
    for (; counted < offset; counted++) if (source[counted] === '\n') line++;

    const parent = open.at(-1);
    let path = '';
    if (parent?.isMapping) {
      if (parent.seen++ % 2 === 0)
        parent.keyPath = childPath(parent.path, isScalar ? getScalarValue(source, event) : '');
      path = parent.keyPath;
    } else if (parent) {
      path = childPath(parent.path, parent.seen++);
    }
    if (!lines.has(path)) lines.set(path, line);
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      open.push({ path, isMapping: event.type === EVENT_ID.MAPPING, seen: 0, keyPath: path });
    }
  }
  return lines;
}
