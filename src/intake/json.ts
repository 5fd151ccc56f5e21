import { messageOf } from '../model/user-error.ts';
import type { Reading } from './entry.ts';
import { type Branch, type Node, readTree } from './tree.ts';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}\n]|[^\s,:[\]{}]+/g;

/** Strings, so that they are passed over, and then what JSON lacks but files called JSON often have. */
const LOOSE = /("[^"\\\n]*(?:\\.[^"\\\n]*)*")|(-?Infinity|NaN)|\/\/.*|,(?=\s*[\]}])/g;

/** Reads JSON or JSON Lines, also with comments, trailing commas and Python's NaN. */
export function readJson(text: string, reading: Reading): void {
  if (faultIn(text) === undefined) return readTree(documentsOf(text), reading);
  const strict = text.replace(LOOSE, (_, string?: string, word?: string) => string ?? (word ? `"${word}"` : ''));
  const lines = strict.split('\n');
  const isLines = faultIn(lines.find((line) => line.trim()) ?? '0') === undefined;
  (isLines ? lines : [strict]).forEach((part, index) => {
    const fault = part.trim() && faultIn(part);
    if (!fault) return;
    const line = index + part.slice(0, positionOf(fault, part)).split('\n').length;
    throw reading.refusal(line, `this is not valid JSON (${fault.replace(/ in JSON.*|, (?:\.\.\.)?"[^]*/, '')}).`);
  });
  readTree(documentsOf(strict), reading);
}

export function looksLikeJson(text: string): boolean {
  return /^\s*(?:\{\s*["}]|\[\s*["{[\]])/.test(text);
}

function faultIn(json: string): string | undefined {
  try {
    JSON.parse(json);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Engines give either a position or the text around the fault. */
function positionOf(fault: string, json: string): number {
  const position = /position (\d+)/.exec(fault)?.[1];
  if (position) return Number(position);
  const [, cut, around] = /, (\.\.\.)?"([^]*)"(?:\.\.\.)? is not valid/.exec(fault) ?? [];
  return around ? json.indexOf(around) + (cut ? 10 : 0) : json.trimEnd().length;
}

/** A second pass over valid JSON, since `JSON.parse` forgets lines and rounds long numbers. */
function documentsOf(json: string): Node[] {
  const open: Branch[] = [{ kind: 'list', line: 1, children: [] }];
  let line = 1;
  for (const [text] of json.matchAll(TOKEN)) {
    const { children } = open.at(-1)!;
    if (text === '\n') line++;
    else if (text === ']' || text === '}') open.pop();
    else if (text === '[' || text === '{') {
      const branch: Branch = { kind: text === '[' ? 'list' : 'object', line, children: [] };
      children.push(branch);
      open.push(branch);
    } else if (text.startsWith('"')) {
      children.push({
        kind: 'text',
        line,
        text: text.includes('\\') ? (JSON.parse(text) as string) : text.slice(1, -1),
      });
    } else {
      children.push({
        kind: text === 'null' ? 'null' : text === 'true' || text === 'false' ? 'boolean' : 'number',
        line,
        text,
      });
    }
  }
  return open[0]!.children;
}
