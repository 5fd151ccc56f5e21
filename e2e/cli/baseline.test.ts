import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readJson, readRecords } from '../support/command.ts';
import { agreeing, count, differing, workspace } from '../support/loop.ts';

const since = (place, run: string) => readRecords(place.at(run)).map((record) => record.since_baseline);

test('says how each row moved, and what changed', async () => {
  const place = workspace();
  const tile = { question: 'What is the margin?', value: 5, actual: 5 };
  await place.run('one', [
    agreeing('orders'),
    differing('customers'),
    agreeing('products'),
    agreeing('tickets'),
    tile,
    { question: 'Is it gone?', value: 1, actual: 1 },
  ]);
  const rows = [
    agreeing('order_items'),
    { ...agreeing('tickets'), sql: 'select count(*)\nfrom tickets; -- All of them.' },
    { ...agreeing('products'), sql: 'SELECT COUNT(id) FROM products' },
    agreeing('customers'),
    differing('orders'),
    { ...tile, value: 6, actual: 6 },
  ];
  const { code, stdout, stderr } = await place.run('two', rows, '--baseline', 'one', '--fail-on', 'regression');
  expect(since(place, 'two')).toMatchObject([
    { state: 'new' },
    { state: 'unchanged', changed: [] },
    { state: 'changed', changed: ['your_sql'] },
    { state: 'fixed', changed: ['ai_sql'], was: 'different answer' },
    { state: 'regressed', changed: ['ai_sql'], was: 'match' },
    { state: 'changed', changed: ['data'] },
  ]);
  expect(stdout).toContain('1 regressed, 1 fixed, 2 changed, 1 new, 1 unchanged and 1 gone');
  expect([code, stderr]).toEqual([1, expect.stringContaining('1 row regressed (row 5)')]);
  const summary = { gone: 1, score: { agreed: 5, missed: 1 } };
  expect(readJson(place.at('two/items.json')).baseline).toMatchObject(summary);
  expect(JSON.parse((await place.call(['items', 'two'])).stdout).baseline).toMatchObject(summary);

  await place.run('some', rows, '--baseline', 'one', '--only', '2');
  expect(readJson(place.at('some/items.json')).baseline).toMatchObject({ gone: 0, score: { agreed: 1, missed: 0 } });
});

test('decisions and grades follow their rows through several runs, duplicates too', async () => {
  const place = workspace();
  const bare = { question: 'How many tickets?', ai_sql: count('tickets') };
  const [same, twin] = [agreeing('orders'), differing('orders')];
  await place.run('one', [same, twin, bare, agreeing('products')]);
  const fix = { decision: 'change', target: 'examples', words: 'Teach it' };
  await place.apply('one', [
    { row: 1, decision: 'keep' },
    { row: 2, ...fix },
    { row: 3, decision: 'right' },
    { row: 4, decision: 'keep' },
  ]);
  await place.run('two', [bare, differing('products'), twin, same], '--baseline', 'one');
  await place.run('three', [agreeing('customers'), same, bare, twin, same], '--baseline', 'two');
  expect(since(place, 'two')[1].decision).toBeUndefined();
  const carried = since(place, 'three').map(({ decision }) => decision);
  expect(carried).toEqual([
    undefined,
    { row: 2, decision: 'keep' },
    { row: 3, decision: 'right' },
    { row: 4, ...fix },
    undefined,
  ]);
  expect(readRecords(place.at('three'))[2].provenance.graded).toBe('right');

  const before = place.read('kept/kept.yaml') + place.read('kept/changes.md');
  await place.apply('three', carried.filter(Boolean));
  expect(place.read('kept/kept.yaml') + place.read('kept/changes.md')).toBe(before);
});

test('rows of different databases are different rows', async () => {
  const place = workspace();
  const [north, south] = [
    { db: 'north', actual: 1 },
    { db: 'south', actual: 2 },
  ].map((row) => ({ question: 'How many?', value: 1, ...row }));
  await place.run('one', [north, south]);
  await place.run(
    'two',
    [
      { ...south, actual: 1 },
      { ...north, actual: 2 },
    ],
    '--baseline',
    'one',
  );
  expect(since(place, 'two').map(({ state }) => state)).toEqual(['fixed', 'regressed']);
});

test.each([
  ['a match', agreeing('orders'), 0, 0],
  ['an old mismatch', differing('orders'), 1, 0],
  ['a row that could not run', { ...agreeing('orders'), ai_sql: 'SELECT nothing FROM nowhere' }, 1, 1],
  ['a row that nobody answered', { question: 'How many?', sql: count('orders') }, 1, 1],
])('the gate on %s', async (_, row, onMismatch, onRegression) => {
  const place = workspace();
  expect((await place.run('one', [row], '--fail-on', 'mismatch')).code).toBe(onMismatch);
  expect((await place.run('two', [row], '--fail-on', 'regression', '--baseline', 'one')).code).toBe(onRegression);
});

test('a missing or unfinished baseline stops the run before it starts', async () => {
  const place = workspace();
  const rows = [agreeing('orders'), agreeing('tickets')];
  await place.run('half', rows);
  place.edit('half/rows.jsonl', (text) => text.replace(/.*\n/, ''));
  for (const [option, message] of [
    ['--fail-on=regression', 'needs --baseline'],
    ['--baseline=nowhere', 'not a run folder'],
    ['--baseline=half', 'not finished'],
  ]) {
    expect(await place.run('one', rows, option)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
  expect(fs.existsSync(place.at('one'))).toBe(false);
});

test('the files for CI are written when the gate trips, and through a link', async () => {
  const place = workspace();
  fs.symlinkSync('comment.md', place.at('link.md'));
  const args = ['--fail-on', 'mismatch', '--junit', 'ci/junit.xml', '--summary', 'link.md'];
  expect((await place.run('one', [agreeing('orders'), differing('tickets')], ...args)).code).toBe(1);
  expect(place.read('ci/junit.xml')).toContain('tests="2" failures="1" errors="0"');
  expect(place.read('comment.md')).toMatch(/agreed on 1 of 2 rows[^]*Failed[^]*### Missed[^]*How many tickets\?/);
});
