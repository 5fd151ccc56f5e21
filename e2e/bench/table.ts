/** Prints a Markdown table whose columns line up in a terminal too. */
export function printTable(head: string[], rows: string[][]): void {
  const widths = head.map((_, n) => Math.max(3, ...[head, ...rows].map((row) => row[n]?.length ?? 0)));
  for (const row of [head, widths.map((width) => '-'.repeat(width)), ...rows]) {
    console.log(`| ${widths.map((width, n) => (row[n] ?? '').padEnd(width)).join(' | ')} |`);
  }
  console.log();
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : bytes < 1e8 ? 1 : 0)} MB`;
}

/** "0.42", or with a goal "0.42 (≤ 0.5, met)". */
export function ratio(ours: number, theirs: number, goal?: number): string {
  const value = ours / theirs;
  return value.toFixed(2) + (goal === undefined ? '' : ` (≤ ${goal}, ${value <= goal ? 'met' : 'missed'})`);
}
