import { readdirSync } from 'node:fs';
import path from 'node:path';
import { defineConfig, type UserConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const workerEntries = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [path.basename(file, '.ts'), path.join('src', file)] as const);

/** The static site. A relative base lets it live under any path. */
const viewer: UserConfig = {
  base: './',
  build: { outDir: 'dist/viewer' },
};

/** The one-file template that `reconcile report` fills. */
const report: UserConfig = {
  root: 'src/page',
  publicDir: false,
  plugins: [viteSingleFile()],
  build: { outDir: '../../dist/report', emptyOutDir: true, rolldownOptions: { input: 'src/page/report.html' } },
};

/** The command and its workers. */
const cli: UserConfig = {
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      input: { reconcile: 'src/cli/main.ts', ...Object.fromEntries(workerEntries) },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

const builds: Record<string, UserConfig> = { report, cli };

export default defineConfig(({ mode }) => builds[mode] ?? viewer);
