import { createRequire } from 'node:module';
import { UserError } from '../model/user-error.ts';

export function isInstalled(name: string): boolean {
  try {
    createRequire(import.meta.url).resolve(name);
    return true;
  } catch {
    return false;
  }
}

export function missingDriver(name: string, purpose: string): UserError {
  return new UserError(`${purpose} needs the optional package ${name}. Install it with: npm install ${name}`);
}
