import fs from 'node:fs';
import path from 'node:path';
import { decode } from '../../text/decode.ts';
import { writeWhole } from '../write-whole.ts';
import { againCsv } from './again-csv.ts';
import { changesMarkdown } from './changes-md.ts';
import type { NumberWriter } from './input-row.ts';
import { readJournal, writeJournal } from './journal.ts';
import { keptYaml } from './kept-yaml.ts';
import { type Plan, planFor } from './plan.ts';
import type { Decided, SharedFile } from './shared-file.ts';

export interface FileUpdate extends Plan {
  file: string;
  isNeeded: boolean;
}

export interface RunName {
  name: string;
  /** Tells apart runs that share a name. */
  id: string;
}

/** Reads the three files and works out their new text. It writes nothing, so it may still refuse. */
export function planUpdates(folder: string, run: RunName, decided: Decided[], writeNumber: NumberWriter): FileUpdate[] {
  const journal = readJournal(folder);
  const formats: Record<string, (old: string, file: string) => SharedFile> = {
    'kept.yaml': (old, file) => keptYaml(old, file, decided, writeNumber),
    'changes.md': (old) => changesMarkdown(old, decided, run.name),
    'again.csv': (old, file) => againCsv(old, file, decided, writeNumber),
  };
  const updates: FileUpdate[] = [];
  for (const [name, open] of Object.entries(formats)) {
    const file = path.join(folder, name);
    const bytes = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
    const text = bytes ? decode(bytes) : '';
    const old = !text.trim() ? '' : text.endsWith('\n') ? text : `${text}\n`;
    // A file that was deleted is made anew.
    const noted = bytes ? journal.filter((entry) => entry.file === name) : [];
    const plan = planFor(name, open(old, file), noted, run.id);
    const isCsv = name.endsWith('.csv');
    const lines = (bytes ? bytes.includes('\r') : isCsv) ? plan.text.replaceAll('\n', '\r\n') : plan.text;
    // The mark tells Excel that the file is UTF-8.
    updates.push({
      ...plan,
      file,
      text: isCsv ? `\uFEFF${lines}` : lines,
      isNeeded: !bytes || plan.added + plan.removed > 0,
    });
  }
  return updates;
}

/** After a kill at any point, the journal still knows each text of ours that a file may hold. */
export function writeUpdates(folder: string, updates: FileUpdate[]): void {
  const needed = updates.filter(({ isNeeded }) => isNeeded);
  if (needed.length > 0)
    writeJournal(
      folder,
      updates.flatMap(({ during }) => during),
    );
  for (const { file, text } of needed) writeWhole(fs.existsSync(file) ? fs.realpathSync(file) : file, text);
  writeJournal(
    folder,
    updates.flatMap(({ after }) => after),
  );
}
