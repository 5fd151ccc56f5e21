// node e2e/measure/checks-cost.mjs [sqlite|postgres] [--probes]      After a build.
//
// Makes a shop with a million orders, and sets the database time of each row's probes against that of its own two
// queries. The AI's query is taken to cost what yours does. Rows share probes as in a run, so the first to need one
// pays for it; "alone" charges every row for all that it needs. Statements run one at a time.
import path from 'node:path';
import { runnerImport } from 'vite';

await runnerImport(path.join(import.meta.dirname, 'checks-cost.ts'));
process.exit(0);
