import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { reconcile, scratch } from '../support/command.ts';

const items = JSON.stringify([
  { row: 1, question: 'How many?', status: 'match', connection: 'postgres://u:hunter2@db/x' },
]);

test('writes beside the input, prints the path, and carries only known keys', async () => {
  const cwd = scratch({ 'june.json': items });
  const { code, stdout } = await reconcile(['report', 'june.json'], { cwd });
  expect([code, path.basename(stdout.trim())]).toEqual([0, 'june.html']);
  const html = fs.readFileSync(path.join(cwd, 'june.html'), 'utf8');
  expect(html).toContain('How many?');
  expect(html).not.toContain('hunter2');
});

test.each([
  [['missing.json'], /missing\.json does not exist/],
  [['bad.json'], /bad\.json, row 2: "status" is missing/],
  [['items.json', '--out', 'items.json'], /--out names the input/],
  [['items.json', '--out', '.'], /--out names a folder/],
])('refuses %j and writes nothing', async (args, message) => {
  const cwd = scratch({ 'items.json': items, 'bad.json': '[{"row": 2, "question": "Why?"}]' });
  const { code, stderr } = await reconcile(['report', ...args], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(fs.readdirSync(cwd).sort()).toEqual(['bad.json', 'items.json']);
  expect(fs.readFileSync(path.join(cwd, 'items.json'), 'utf8')).toBe(items);
});
