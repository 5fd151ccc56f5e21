import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../model/user-error.ts';

const CLAIM = /^\.lock-(\d+)-(.*)$/;
const PATIENCE_MS = 120_000;
/** No apply takes this long, so an older claim is a dead one's, even if its process id is in use again. */
const STALE_MS = 600_000;

/**
 * Runs `work` while no other process is working in the folder. Each one puts down a claim of its own and steps back if
 * it sees another, so clearing the claim of a killed process can never clear a living one's.
 */
export async function withFolderLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const own = `.lock-${process.pid}-${os.hostname()}`;
  const claim = path.join(folder, own);
  for (const start = Date.now(); ; await setTimeout(20 + Math.random() * 200)) {
    fs.writeFileSync(claim, '');
    let rival: string | undefined;
    try {
      rival = fs.readdirSync(folder).find((name) => name !== own && isLivingClaim(folder, name));
      if (!rival) return await work();
    } finally {
      fs.rmSync(claim, { force: true });
    }
    if (Date.now() - start > PATIENCE_MS) {
      throw new UserError(`Another apply is at work in ${folder}. If it is not, delete ${rival} there.`);
    }
  }
}

function isLivingClaim(folder: string, name: string): boolean {
  const [, pid, host] = CLAIM.exec(name) ?? [];
  const stats = pid && fs.statSync(path.join(folder, name), { throwIfNoEntry: false });
  if (!stats) return false;
  if (Date.now() - stats.mtimeMs < STALE_MS && (host !== os.hostname() || isRunning(Number(pid)))) return true;
  fs.rmSync(path.join(folder, name), { force: true });
  return false;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
