import type { Catalog } from '../model/catalog.ts';
import type { ResultSet } from '../model/result-set.ts';

export type Query = (sql: string) => Promise<ResultSet>;

/** Reads once. A failure is not remembered, so that a passing fault does not cost every later row its checks. */
export function remembered(read: () => Promise<Catalog>): () => Promise<Catalog> {
  let catalog: Promise<Catalog> | undefined;
  return () =>
    (catalog ??= read().catch((error: unknown) => {
      catalog = undefined;
      throw error;
    }));
}

export function quotedText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
