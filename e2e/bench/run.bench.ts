import fs from 'node:fs';
import path from 'node:path';
import { bin, scratch } from '../support/command.ts';
import { createDatabase } from '../support/servers.ts';
import { Random } from './random.ts';
import { shopRows, shopScript } from './shop.ts';
import { duration, megabytes, printTable, ratio } from './table.ts';
import { medians, timeNode } from './timing.ts';

const ROWS = 10_000;
const DATABASES = 5;
const ORDERS = 200;

export default async function runSection(): Promise<void> {
  const random = new Random('run');
  const folder = scratch();
  for (let n = 0; n < DATABASES; n++) {
    fs.copyFileSync(
      (await createDatabase('sqlite', shopScript(random, ORDERS))).target,
      path.join(folder, `shop${n}.sqlite`),
    );
  }
  const rows = shopRows(random, ROWS).map((row) => ({ db: `shop${random.below(DATABASES)}`, ...row }));
  const sheet = path.join(scratch({ 'sheet.json': JSON.stringify(rows) }), 'sheet.json');
  const run =
    (...options: string[]) =>
    () =>
      timeNode([bin, 'run', sheet, '--db', folder, '--out', scratch(), ...options]);

  const { bare, plain, checked } = await medians({
    bare: () => timeNode([path.join(import.meta.dirname, 'bare-loop.mjs'), sheet, folder]),
    plain: run('--no-checks', '--no-explain'),
    checked: run('--no-explain'),
  });
  printTable(
    [`${ROWS.toLocaleString('en')} distinct rows`, 'Time', 'Peak memory', 'Against the bare loop'],
    [
      ['Bare loop', duration(bare.ms), megabytes(bare.peakBytes), ''],
      ['`--no-checks --no-explain`', duration(plain.ms), megabytes(plain.peakBytes), ratio(plain.ms, bare.ms, 1.6)],
      ['`--no-explain`', duration(checked.ms), megabytes(checked.peakBytes), ratio(checked.ms, bare.ms, 4)],
    ],
  );
}
