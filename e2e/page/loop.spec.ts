import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { card, chip, expect, expectRows, exported, radio, test } from '../support/browser.ts';
import { agreeing, count, differing, workspace } from '../support/loop.ts';

const TABLES = ['orders', 'customers', 'products'];

/** An agent that counts the table a question names, and gets one of them wrong. */
function agentIn(place, wrongOn: string) {
  const source = `const table = /many (\\w+)/.exec(require('fs').readFileSync(0, 'utf8'))[1];
    console.log('SELECT COUNT(*) FROM ' + table + (table === '${wrongOn}' ? ' WHERE id > 1' : ''));`;
  fs.writeFileSync(place.at('agent.cjs'), source);
  return ['--agent', `"${process.execPath}" agent.cjs`];
}

const reportOf = (place, run: string) => pathToFileURL(place.at(run, 'report.html')).href;

test('run, decide, apply, and catch a regression in the next run', async ({ page }) => {
  const place = workspace();
  const rows = TABLES.map((table) => ({ question: `How many ${table} are there?`, sql: count(table) }));
  expect((await place.run('one', rows, ...agentIn(place, 'orders'))).code).toBe(0);

  await page.goto(reportOf(place, 'one'));
  await radio(page, 1, 'Change').check();
  await radio(page, 2, 'Keep').check();
  await radio(page, 3, 'Keep').check();
  fs.writeFileSync(place.at('decisions.json'), await exported(page, 'Download decisions'));
  expect((await place.call(['apply', 'decisions.json', '--run', 'one'])).code).toBe(0);

  const gate = ['--baseline', 'one', '--fail-on', 'regression'];
  expect((await place.run('two', 'reconcile-kept/kept.yaml', ...agentIn(place, 'products'), ...gate)).code).toBe(1);
  await page.goto(reportOf(place, 'two'));
  await expect(card(page, 1)).toContainText('Unchanged since the last run');
  await expect(radio(page, 1, 'Keep')).toBeChecked();
  await chip(page, 'Since last run', 'regressed').click();
  await expectRows(page, [2]);
  await expect(card(page, 2)).toContainText(/How many products.*Regressed since the last run: the AI's SQL changed/);
  await expect(card(page, 2).getByRole('radio', { checked: true })).toHaveCount(0);
});

test('a report written again after grades were applied still has its saved decisions', async ({ page }) => {
  const place = workspace();
  await place.run('one', [differing('orders'), { question: 'How many tickets?', ai_sql: count('tickets') }]);
  await page.goto(reportOf(place, 'one'));
  await radio(page, 1, 'Leave').check();
  await place.apply('one', [{ row: 2, decision: 'wrong', words: 'Open ones only' }]);
  await place.call(['report', 'one', '--out', 'one/report.html']);
  await page.reload();
  await expect(card(page, 2)).toContainText('graded wrong');
  await expect(radio(page, 1, 'Leave')).toBeChecked();
});

test("JUnit is well-formed XML that holds a person's text as text", async ({ page }) => {
  const place = workspace();
  const question = 'Is <a b="c"> & ]]> \u0001\u001b\uffff\n😀 in?';
  const broken = { ...agreeing('orders'), sql: 'SELECT "\u0008" FROM nowhere' };
  await place.run('one', [{ ...differing('orders'), question }, agreeing('orders'), broken], '--junit', 'junit.xml');
  const cases = await page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, 'application/xml');
    const found = [...parsed.querySelectorAll('parsererror, testcase')];
    return found.map((each) => [each.getAttribute('name'), each.firstElementChild?.tagName ?? 'passed']);
  }, place.read('junit.xml'));
  expect(cases).toEqual([
    ['Is <a b="c"> & ]]> \\u0001\\u001b\\uffff\n😀 in?', 'failure'],
    ['How many orders?', 'passed'],
    ['How many orders? (2)', 'error'],
  ]);
});
