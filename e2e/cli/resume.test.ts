import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bin, fixture, readRecords, reconcile, scratch } from '../support/command.ts';

const ROWS = 12;
const input = Array.from({ length: ROWS }, (_, n) => ({
  question: `How many orders are over ${n * 40}?`,
  sql: `SELECT COUNT(*) FROM orders WHERE total > ${n * 40} AND id > ${n % 2}`,
}));

// The agent is the clock: a run is stopped when it asks its nth question.
let asked = [];
let onQuestion = () => false;
const agent = http.createServer((request, response) => {
  void json(request).then(({ question }) => {
    asked.push(question);
    if (!onQuestion()) response.end(`SELECT COUNT(*) FROM orders WHERE total > ${/\d+/.exec(question)[0]}`);
  });
});
const args = () => [
  'run',
  'in.json',
  '--db',
  fixture('store.sql'),
  '--agent',
  `http://127.0.0.1:${agent.address().port}`,
  '--concurrency',
  '2',
];

let whole;
beforeAll(async () => {
  await once(agent.listen(0, '127.0.0.1'), 'listening');
  const cwd = scratch({ 'in.json': JSON.stringify(input) });
  await reconcile([...args(), '--out', 'out'], { cwd });
  whole = readRecords(path.join(cwd, 'out'));
});
afterAll(() => agent.close().closeAllConnections());

async function stoppedAt(question: number, signal: NodeJS.Signals) {
  const cwd = scratch({ 'in.json': JSON.stringify(input) });
  asked = [];
  const child = spawn(process.execPath, [bin, ...args()], { cwd, stdio: 'ignore' });
  onQuestion = () => asked.length === question && child.kill(signal);
  const [code] = await once(child, 'exit');
  onQuestion = () => false;
  const out = path.join(cwd, 'reconcile-runs', fs.readdirSync(path.join(cwd, 'reconcile-runs'))[0]);
  return { cwd, out, code };
}

test.each([
  [1, 'SIGKILL', null],
  [5, 'SIGKILL', null],
  [ROWS, 'SIGKILL', null],
  [7, 'SIGINT', 130],
])(
  'stopped at question %i by %s, a run resumes to the same records and repeats no row',
  async (question, signal, exitCode) => {
    const { cwd, out, code } = await stoppedAt(question, signal);
    expect(code).toBe(exitCode);
    const file = path.join(out, 'rows.jsonl');
    const finished = fs
      .readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line).question);
    expect(finished.length).toBeGreaterThanOrEqual(question - 2);
    fs.appendFileSync(file, '{"row": 99, "label": "torn é');

    asked = [];
    expect((await reconcile([...args(), '--resume'], { cwd })).code).toBe(0);
    expect(asked.filter((one) => finished.includes(one))).toEqual([]);
    expect(readRecords(out)).toEqual(whole);
    expect(whole).toHaveLength(ROWS);
  },
);

test('a run cannot be resumed with other input or options', async () => {
  const { cwd, out } = await stoppedAt(4, 'SIGKILL');
  fs.copyFileSync(fixture('store.sql'), path.join(cwd, 'other.sql'));
  expect((await reconcile([...args().with(3, 'other.sql'), '--resume', '--out', out], { cwd })).code).toBe(2);
  expect(await reconcile([...args(), '--resume', '--out', out, '--tolerance', '5%'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('other input or options'),
  });
});
