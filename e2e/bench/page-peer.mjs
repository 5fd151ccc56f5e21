// node page-peer.mjs ITEMS FOLDER: has Playwright's HTML reporter write FOLDER/index.html from an items file.
// The reporter is handed finished results, so no test runs and no blob is unpacked: this is its quickest way.
// Plain JavaScript, so that the timed process compiles nothing.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import runner from 'playwright/lib/runner';

const TESTS_PER_FILE = 100;

const [input, outputFolder] = process.argv.slice(2);
const { items } = JSON.parse(fs.readFileSync(input, 'utf8'));
const rootDir = path.dirname(input);
const startTime = new Date('2026-01-01');

/** As Playwright makes its own ids. */
const shortHash = (text) => createHash('sha1').update(text).digest('hex').slice(0, 20);

function testOf(item, file, fileId) {
  const passed = item.status === 'match';
  const texts = { yours: item.expected, AI: item.answer, 'your SQL': item.sql_yours, "the AI's SQL": item.sql_agami };
  const step = { startTime, duration: 0, steps: [], attachments: [] };
  const result = {
    status: passed ? 'passed' : 'failed',
    steps: item.diff.map(({ key, note }) => ({ title: `${key}: ${note}`, ...step })),
    attachments: Object.entries(texts).map(([name, body]) => ({ name, contentType: 'text/plain', body })),
    startTime,
    duration: 0,
    retry: 0,
    workerIndex: 0,
    errors: [],
    annotations: [],
    stdout: [],
    stderr: [],
  };
  return {
    type: 'test',
    id: `${fileId}-${shortHash(`${item.row} ${item.question}`)}`,
    title: item.question,
    location: { file, line: item.row, column: 1 },
    results: [result],
    annotations: [],
    tags: [],
    expectedStatus: 'passed',
    outcome: () => (passed ? 'expected' : 'unexpected'),
  };
}

const suites = Array.from({ length: Math.ceil(items.length / TESTS_PER_FILE) }, (_, n) => {
  const title = `rows-${n + 1}.spec.ts`;
  const file = path.join(rootDir, title);
  const fileId = shortHash(title);
  const tests = items.slice(n * TESTS_PER_FILE, (n + 1) * TESTS_PER_FILE).map((item) => testOf(item, file, fileId));
  return { title, location: { file, line: 0, column: 0 }, entries: () => tests };
});

const reporter = new runner.html.default({ configDir: rootDir, outputFolder, open: 'never' });
reporter.onConfigure({ rootDir, projects: [], metadata: {} });
reporter.onBegin({ suites: [{ project: () => ({ name: '' }), suites }] });
await reporter.onEnd({ status: 'failed', startTime, duration: 0 });
