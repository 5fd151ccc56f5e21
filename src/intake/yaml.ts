import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from 'js-yaml';
import type { Reading } from './entry.ts';
import { type Branch, type Node, readTree, type Scalar } from './tree.ts';

export function readYaml(text: string, reading: Reading): void {
  try {
    readTree(documentsOf(text, parseEvents(text, {}), reading), reading);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw reading.refusal((error.mark?.line ?? 0) + 1, `this is not valid YAML (${error.reason}).`);
  }
}

/** Built from the parser's events, since its `load` forgets lines and rounds long numbers. */
function documentsOf(text: string, events: Event[], reading: Reading): Node[] {
  const documents: Branch = { kind: 'list', line: 1, children: [] };
  const open: Branch[] = [];
  const anchors = new Map<string, Node>();
  let [line, lineEnd] = [1, text.indexOf('\n')];
  const lineAt = (offset: number): number => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    return line;
  };

  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) {
      open.push(documents);
    } else if (event.type === EVENT_ID.POP) {
      mergeKeys(open.pop()!);
    } else if (event.type === EVENT_ID.ALIAS) {
      const name = text.slice(event.anchorStart, event.anchorEnd);
      const node = anchors.get(name);
      if (!node || open.includes(node as Branch))
        throw reading.refusal(lineAt(event.anchorStart), `*${name} refers to nothing complete above it.`);
      open.at(-1)!.children.push(node);
    } else {
      let node: Node;
      if (event.type === EVENT_ID.SCALAR) {
        const value = getScalarValue(text, event);
        node = {
          kind: event.style === SCALAR_STYLE.PLAIN ? kindOf(value) : 'text',
          line: lineAt(event.valueStart),
          text: value,
        };
      } else {
        node = { kind: event.type === EVENT_ID.MAPPING ? 'object' : 'list', line: lineAt(event.start), children: [] };
      }
      open.at(-1)!.children.push(node);
      if ('children' in node) open.push(node);
      if (event.anchorEnd > event.anchorStart) anchors.set(text.slice(event.anchorStart, event.anchorEnd), node);
    }
  }
  return documents.children;
}

function kindOf(plain: string): Scalar['kind'] {
  if (/^(?:|~|null)$/i.test(plain)) return 'null';
  if (/^(?:true|false)$/i.test(plain)) return 'boolean';
  return /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(plain) ? 'number' : 'text';
}

/** Replaces `<<: *defaults` with the keys that the object lacks. */
function mergeKeys({ kind, children }: Branch): void {
  const keyAt = (nodes: Node[], index: number): string | undefined =>
    index % 2 ? undefined : (nodes[index] as Scalar).text;
  const at = kind === 'object' ? children.findIndex((_, index) => keyAt(children, index) === '<<') : -1;
  if (at < 0) return;
  const source = children.splice(at, 2)[1]!;
  const own = new Set(children.map((_, index) => keyAt(children, index)));
  for (const defaults of source.kind === 'list' ? source.children : [source]) {
    if (defaults.kind !== 'object') continue;
    for (let index = 0; index < defaults.children.length; index += 2) {
      const key = keyAt(defaults.children, index);
      if (!own.has(key)) children.push(defaults.children[index]!, defaults.children[index + 1]!);
      own.add(key);
    }
  }
}
