import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** The folder that a test run's servers live in. The process that made it ends them. */
export function serversFolder() {
  if (!process.env.RECONCILE_TEST_SERVERS) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'reconcile-servers-'));
    fs.chmodSync(folder, 0o755);
    process.env.RECONCILE_TEST_SERVERS = folder;
    process.env.RECONCILE_TEST_OWNER = String(process.pid);
    process.on('exit', () => endServers(folder));
  }
  return process.env.RECONCILE_TEST_SERVERS;
}

/** These signals end a server at once. Its data is thrown away anyway. */
export const END_SIGNALS = { postgres: 'QUIT', mysql: 'KILL' };

function endServers(folder: string) {
  for (const [kind, signal] of Object.entries(END_SIGNALS)) {
    try {
      process.kill(Number(fs.readFileSync(path.join(folder, kind, 'pid'), 'utf8')), `SIG${signal}`);
    } catch {
      // It was never started, or has ended already.
    }
  }
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Vitest's global set-up. It starts nothing: the first test that needs a server does. */
export default function setup() {
  serversFolder();
}
