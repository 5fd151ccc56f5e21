import { createHash } from 'node:crypto';
import path from 'node:path';
import { ITEMS_VERSION } from '../model/item.ts';
import type { Manifest } from '../model/manifest.ts';
import { EXIT, UserError } from '../model/user-error.ts';
import { RUN_FILES } from '../outputs/run-folder.ts';
import { newRunName, RunWriter } from '../outputs/run-writer.ts';
import { runRows, type NumberedRow } from '../run/all-rows.ts';
import type { RunSettings } from '../run/settings.ts';
import { warmUpParser } from '../sql/parse.ts';
import { capitalised, count } from '../text/wording.ts';
import { scoreLine, scoreOf } from '../verdict/score.ts';
import { openInBrowser } from './open.ts';
import { Progress, statusCounts } from './progress.ts';
import { rowsToRun } from './run-input.ts';
import { baselineOf, finishRun, reportToCi } from './run-loop.ts';
import type { RunOptions } from './run-options.ts';
import { concurrencyOf, connect, databaseTargets, rulesOf } from './run-settings.ts';

export async function run(named: string[], options: RunOptions): Promise<void> {
  if (databaseTargets(options).length) warmUpParser();
  const files = [...named, ...(options.file ?? [])];
  const baseline = baselineOf(options);
  const rows = await rowsToRun(files, options);
  const interruption = new AbortController();
  const connected = await connect(rows, options, interruption.signal);
  try {
    const manifest = manifestOf(files, rows, options);
    const writer = options.resume ? RunWriter.resume(options.out, manifest) : RunWriter.start(options.out, manifest);
    const settings = { ...connected, receiptsIn: options.receipts ? writer.folder : null };
    const progress = await runUnfinished(rows, settings, writer, concurrencyOf(options), interruption);
    const finished = await finishRun(writer, baseline, options);

    const report = path.join(writer.folder, RUN_FILES.report);
    console.log(scoreLine(scoreOf(writer.records)));
    console.log(`${count(rows.length, 'row')}: ${statusCounts(progress.counts)}`);
    console.log(`Report: ${report}`);
    reportToCi(finished, options);
    if (options.open) openInBrowser(report);
  } finally {
    await connected.databases?.close();
  }
}

async function runUnfinished(
  rows: NumberedRow[],
  settings: RunSettings,
  writer: RunWriter,
  concurrency: number,
  interruption: AbortController,
): Promise<Progress> {
  const finished = new Set(writer.records.map(({ row }) => row));
  const progress = await Progress.start(rows.length, writer.records);
  const { signal } = interruption;
  const interrupt = (): void => interruption.abort();
  const interrupted = new Promise((resolve) => signal.addEventListener('abort', resolve));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const unfinished = rows.filter(({ row }) => !finished.has(row));
    await Promise.race([
      interrupted,
      runRows(unfinished, settings, {
        concurrency,
        signal,
        onRecord(record) {
          writer.append(record);
          progress.add(record);
        },
      }),
    ]);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    progress.stop();
    writer.close();
  }
  if (!signal.aborted) return progress;
  const stopped = `Stopped after ${writer.records.length} of ${count(rows.length, 'row')}.`;
  throw new UserError(`${stopped} To finish, call it again with --resume --out ${writer.folder}`, EXIT.interrupted);
}

function manifestOf(files: string[], rows: NumberedRow[], options: RunOptions): Manifest {
  const now = new Date();
  const hash = createHash('sha256').update(JSON.stringify([rulesOf(options), !!options.model, !!options.judge]));
  // Provenance is left out, so that the same file may be named by another path.
  for (const { row, evidence } of rows) hash.update(JSON.stringify([row, { ...evidence, provenance: null }]));
  return {
    version: ITEMS_VERSION,
    title: options.title ?? options.source ?? titleFrom(files[0]!),
    run: newRunName(now),
    agent: options.agentName,
    generated_at: now.toISOString(),
    fingerprint: hash.digest('hex'),
    row_count: rows.length,
  };
}

function titleFrom(file: string): string | null {
  return file === '-' ? null : capitalised(path.parse(path.resolve(file)).name.replace(/[_\s]+/g, ' '));
}
