// `npm run bench [SECTION...]`. A section is a file here, NAME.bench.ts, whose default export prints its tables.
// This one file is JavaScript because Node 20 cannot load TypeScript by itself.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runnerImport } from 'vite';

const SUFFIX = '.bench.ts';
const known = fs
  .readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => path.basename(file, SUFFIX));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}`);
for (const name of asked.length > 0 ? asked : known) {
  const { module } = await runnerImport(path.join(import.meta.dirname, name + SUFFIX));
  console.log(`\n## ${name}\n`);
  await module.default();
}
