import * as v from 'valibot';
import { Decision, DECISIONS_VERSION, DecisionsFile } from '../model/decisions.ts';
import type { ItemsFile } from '../model/item.ts';
import type { RowRules } from '../model/packed-report.ts';
import { UserError } from '../model/user-error.ts';
import { validate } from '../model/validate.ts';
import { withoutFence } from '../text/sql-lexer.ts';
import { faultOf, presetTarget, rulesFor } from './decision-rules.ts';
import { oneLine, tidyDecision } from './decisions-write.ts';
import { findPasteBack, fromPasted, PastedDecision } from './paste-back.ts';
import { parseJson, placeOf } from './stored-rows.ts';

/** The run that decisions are checked against. */
export interface Reviewed {
  run: string | null;
  rulesOf(row: number): RowRules | undefined;
}

export function reviewedOf({ run, items }: Pick<ItemsFile, 'run' | 'items'>): Reviewed {
  const rules = new Map(items.map((item) => [item.row, rulesFor(item)]));
  return { run, rulesOf: (row) => rules.get(row) };
}

/** Reads a decisions file or a paste-back block, and refuses the whole of one with any fault, naming each. */
export function readDecisions(text: string, fileName: string, reviewed: Reviewed): Decision[] {
  const { run, decisions } = parse(text.trim(), fileName, reviewed);
  if (run !== null && oneLine(run) !== oneLine(reviewed.run ?? '')) {
    const ours = reviewed.run === null ? 'this run has no name' : `this is run "${reviewed.run}"`;
    throw new UserError(`${fileName} holds decisions for run "${run}", but ${ours}.`);
  }
  const faults = faultsOf(decisions, reviewed);
  if (faults.length > 0) throw new UserError([`${fileName} was not used:`, ...faults].join('\n  '));
  return decisions.map((decision) =>
    tidyDecision({ ...decision, target: decision.target ?? presetTarget(reviewed.rulesOf(decision.row)!.fix) }),
  );
}

/** Tells decisions from the other files that a person may hand over, without parsing a large one. */
export function looksLikeDecisions(text: string): boolean {
  return /"decisions"\s*:\s*\[|reconcile-run:[^]*decisions:/i.test(text.slice(0, 2000));
}

function parse(text: string, fileName: string, reviewed: Reviewed): Omit<DecisionsFile, 'version'> {
  const block = text.startsWith('{') ? null : findPasteBack(text, fileName);
  if (block) {
    const pasted = validateEach(PastedDecision, block.entries, fileName);
    return { run: block.run, decisions: pasted.map((entry) => fromPasted(entry, reviewed.rulesOf(entry.row)?.fix)) };
  }
  const envelope = v.object({ ...DecisionsFile.entries, decisions: v.array(v.unknown()) });
  const { run, decisions } = validate(
    envelope,
    parseFile(text.startsWith('{') ? text : withoutFence(text), fileName),
    fileName,
  );
  return { run, decisions: validateEach(Decision, decisions, fileName) };
}

function parseFile(text: string, fileName: string): unknown {
  if (!text.startsWith('{')) throw new UserError(`${fileName} is neither a decisions file nor a paste-back block.`);
  const file = parseJson(text, fileName) as { version?: unknown };
  if (typeof file.version === 'number' && file.version > DECISIONS_VERSION) {
    throw new UserError(`${fileName} has "version" ${file.version}, from a newer Reconcile. Update to read it.`);
  }
  return file;
}

function validateEach<S extends v.GenericSchema>(schema: S, entries: unknown[], fileName: string): v.InferOutput<S>[] {
  return entries.map((entry, n) => validate(schema, entry, placeOf(entry, fileName, `decision ${n + 1}`)));
}

function faultsOf(decisions: Decision[], reviewed: Reviewed): string[] {
  const seen = new Set<number>();
  const faults = new Set<string>();
  for (const decision of decisions) {
    const rules = reviewed.rulesOf(decision.row);
    const fault = rules ? faultOf(decision, rules) : 'is not in this run';
    if (fault) faults.add(`row ${decision.row} ${fault}`);
    if (seen.has(decision.row)) faults.add(`row ${decision.row} is decided twice`);
    seen.add(decision.row);
  }
  return [...faults];
}
