import * as v from 'valibot';
import { ReportHeader } from './item.ts';

/** `run.json`, which marks a folder as one of our runs. */
export const Manifest = v.object({
  ...ReportHeader.entries,
  /** A hash of the input rows and of the options that shape a verdict, so that `--resume` cannot mix two runs. */
  fingerprint: v.string(),
  row_count: v.number(),
});
export type Manifest = v.InferOutput<typeof Manifest>;
