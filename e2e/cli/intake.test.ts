import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { reconcile, scratch } from '../support/command.ts';

const TILES = 'label,value,owner\nNet Takings,$4.2M,finance\nMood,cheerful,ops\n';

test('a folder gives its SQL and CSV files once each, without hidden files or links', async () => {
  const cwd = scratch({
    'in/tiles.csv': TILES,
    'in/net_takings.sql': 'SELECT 1',
    'in/.draft.csv': 'Hidden,1',
    'in/README.md': 'What is this?',
    'outside.csv': 'Linked,1',
  });
  fs.symlinkSync(path.join(cwd, 'outside.csv'), path.join(cwd, 'in/link.csv'));
  const { code, stdout, stderr } = await reconcile(['intake', 'in', '--file', 'in/tiles.csv', '--source', 'BI'], {
    cwd,
  });
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    shape: 'd',
    rows: [{ expected: 4_200_000, statement: 'SELECT 1', question: null, provenance: { source: 'BI', line: 2 } }],
    skipped: [{ line: 3 }],
    ignored_columns: ['owner'],
  });
  expect(stderr).toMatch(/Skipped .*tiles\.csv, line 3/);
});

test('--csv prints derived questions, and reads back from standard input', async () => {
  const first = await reconcile(['intake', '-', '--csv', '--context', 'Q3'], { input: TILES });
  const second = await reconcile(['intake', '-'], { input: first.stdout });
  expect(JSON.parse(second.stdout).rows).toMatchObject([
    { label: 'Net Takings', question: expect.stringMatching(/net takings.*Q3\?$/), raw_value: '$4.2M' },
  ]);
});

test.each([
  [[], 2, /at least one file/],
  [['absent.csv'], 2, /absent\.csv: there is no such file/],
  [['huge.csv'], 2, /huge\.csv.*256 MB/],
  [['many.txt'], 2, /100,001 rows.*100,000/],
  [['empty.csv'], 4, /no question, statement or number in empty\.csv/],
  [['notes'], 4, /no SQL, CSV or workbook file in notes/],
])('%j exits %i with one plain message', async (files, exit, message) => {
  const cwd = scratch({ 'empty.csv': '', 'huge.csv': '', 'many.txt': 'Why?\n'.repeat(100_001), 'notes/a.doc': '' });
  fs.truncateSync(path.join(cwd, 'huge.csv'), 2 ** 28 + 1);
  const { code, stdout, stderr } = await reconcile(['intake', ...files], { cwd });
  expect([code, stdout]).toEqual([exit, '']);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
});
