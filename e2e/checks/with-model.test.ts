import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fixture, readJson, runRows, scratch } from '../support/command.ts';
import { partOf } from '../support/grades.ts';

const LIVE = "FROM orders WHERE status <> 'cancelled'";
const model = fs.readFileSync(fixture('store-model.yaml'), 'utf8');

function runWith(files, rows) {
  const file = path.join(scratch(files), Object.keys(files)[0]);
  return runRows(
    rows.map((row) => ({ question: 'What is it?', ai_sql: row.sql, ...row })),
    ['--db', fixture('store.sql'), '--model', file],
  );
}

test('each gap is told from the sound queries that resemble it', async () => {
  const cases = [
    ['scope', 'model_gap', { sql: 'SELECT COUNT(*) FROM (SELECT id FROM products) p' }],
    ['scope', 'confirmed', { sql: 'WITH products AS (SELECT id FROM tickets) SELECT COUNT(*) FROM products' }],
    [
      'default_filter',
      'model_gap',
      { sql: 'SELECT COUNT(*) FROM customers WHERE id IN (SELECT customer_id FROM orders)' },
    ],
    ['default_filter', 'confirmed', { sql: 'SELECT total FROM orders WHERE id = 1' }],
    ['default_filter', 'confirmed', { sql: "SELECT SUM(CASE WHEN status = 'shipped' THEN total END) FROM orders" }],
    [
      'default_filter',
      'confirmed',
      { sql: "WITH o AS (SELECT * FROM orders) SELECT COUNT(*) FROM o WHERE status = 'shipped'" },
    ],
    ['values_declared', 'model_gap', { sql: "SELECT COUNT(*) FROM tickets WHERE priority <> 'urgent'" }],
    ['values_declared', undefined, { sql: 'SELECT priority, COUNT(*) FROM tickets GROUP BY 1' }],
    ['metric', 'model_gap', { question: 'What are our sales?', sql: `SELECT SUM(total * 0.8) ${LIVE}` }],
    ['metric', 'model_gap', { sql: `SELECT MAX(total) ${LIVE}`, ai_sql: 'SELECT 1' }],
    [
      'metric',
      'confirmed',
      { question: 'What is the revenue?', sql: `WITH o AS (SELECT total AS t ${LIVE}) SELECT ROUND(SUM(t)) FROM o` },
    ],
    [
      'metric',
      'confirmed',
      {
        question: 'What is the web revenue?',
        sql: `SELECT SUM(CASE WHEN channel = 'web' THEN total ELSE 0 END) ${LIVE}`,
      },
    ],
    ['metric', 'confirmed', { question: 'What is the average revenue?', sql: `SELECT AVG(total) ${LIVE}` }],
    [
      'metric',
      undefined,
      { question: 'How many sales were there?', sql: `SELECT COUNT(*) ${LIVE}`, ai_sql: 'SELECT 1' },
    ],
    ['metric', undefined, { sql: `SELECT SUM(total) ${LIVE}`, ai_sql: 'SELECT 1' }],
    ['metric', undefined, { question: 'When was the last sale?', sql: `SELECT MAX(placed_at) ${LIVE}` }],
    ['metric', 'confirmed', { question: 'What is the revenue?', sql: `SELECT TOTAL(total * 1.0) ${LIVE}` }],
    ['metric', 'confirmed', { question: 'What is the revenue per order?', sql: `SELECT AVG(total) ${LIVE}` }],
    [
      'metric',
      'confirmed',
      {
        question: 'What is the mean id where revenue is over 500?',
        sql: `SELECT AVG(id) ${LIVE} GROUP BY channel HAVING SUM(total) > 500`,
      },
    ],
    [
      'default_filter',
      'confirmed',
      { sql: "SELECT SUM(total) FROM (SELECT total, status <> 'cancelled' AS live FROM orders) WHERE live" },
    ],
    ['literal', 'confirmed', { sql: "SELECT COUNT(*) FROM orders WHERE UPPER(status) = 'ON_HOLD'" }],
  ];
  const { records } = await runWith(
    { 'model.yaml': model.replace('  products:\n    key: [id]\n', '') },
    cases.map(([, , row]) => row),
  );
  for (const [index, [check, grade, { sql }]] of cases.entries())
    expect.soft(partOf(records[index], check)?.verdict, sql).toBe(grade);
});

test('findings group one cause however it is spelled, and their patches stay out of the report', async () => {
  const { out, records } = await runWith({ 'model.yaml': model }, [
    { sql: 'SELECT COUNT(*) FROM tickets t JOIN customers c ON c.id = t.customer_id' },
    { sql: "SELECT COUNT(*) FROM tickets WHERE priority = 'urgent'" },
    { sql: 'SELECT COUNT(*) FROM Customers, Tickets WHERE customer_id = customers.ID' },
    { sql: `SELECT COUNT(*) ${LIVE} AND channel = 'Web'` },
  ]);
  const findings = readJson(out, 'findings.json');
  expect(findings).toMatchObject([
    { kind: 'relationship', rows: [1, 3], patch: expect.stringContaining('tickets.customer_id') },
    { kind: 'description', rows: [2], patch: expect.stringContaining('- high') },
    { kind: 'defect', rows: [4], patch: null },
  ]);
  expect(records[2].finding_keys).toEqual([findings[0].key]);
  expect(fs.readFileSync(path.join(out, 'items.json'), 'utf8')).not.toMatch(/\bhigh\b/);
});

test('what a dbt project leaves out is only noted, though still a finding; a stale list is a gap', async () => {
  const schema = `version: 2
models:
  - name: customers
  - name: tickets
  - name: orders
    columns:
      - name: status
        data_tests:
          - accepted_values: { values: [shipped] }`;
  const { out, items } = await runWith({ 'schema.yml': schema }, [
    { sql: "SELECT COUNT(*) FROM tickets t JOIN customers c ON c.id = t.customer_id WHERE priority = 'urgent'" },
    { sql: "SELECT COUNT(*) FROM orders WHERE status = 'returned'" },
  ]);
  expect(items.map(({ fix }) => fix)).toEqual(['none', 'semantic_model']);
  expect(readJson(out, 'findings.json').map(({ kind, rows }) => `${kind} ${rows}`)).toEqual([
    'relationship 1',
    'description 1',
    'description 2',
  ]);
});
