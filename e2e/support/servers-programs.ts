import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export type ServerKind = 'postgres' | 'mysql';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const NEEDS = {
  postgres: { program: 'initdb', debianPackage: 'postgresql' },
  mysql: { program: 'mariadbd', debianPackage: 'mariadb-server' },
};

export const isRoot = process.getuid?.() === 0;

/** Debian keeps the servers' programs off the path. */
export function findProgram(name: string) {
  const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...versions.toSorted((a, b) => Number(b) - Number(a)).map((version) => path.join(DEBIAN_POSTGRES, version, 'bin')),
    ...(process.env.PATH ?? '').split(path.delimiter),
    '/usr/sbin',
  ];
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

/** Whether the server's programs are here, after trying to install them if they were not. */
export function isInstalled(kind: ServerKind) {
  const { program, debianPackage } = NEEDS[kind];
  if (!findProgram(program) && isRoot && findProgram('apt-get')) {
    console.warn(`Installing ${debianPackage} for the tests`);
    const script = `apt-get update -qq; apt-get install -qqy --no-install-recommends ${debianPackage}`;
    // Test files run side by side, and apt runs one at a time.
    spawnSync('flock', ['/var/lock/reconcile-tests', 'sh', '-c', script], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return findProgram(program) !== undefined;
}

/** PostgreSQL does not run as root. */
export function serverAccount(): { uid?: number; gid?: number } {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return isRoot ? { uid: id('-u'), gid: id('-g') } : {};
}
