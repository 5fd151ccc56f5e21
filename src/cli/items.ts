import { itemsJson } from '../outputs/items-json.ts';
import { loadReport } from '../outputs/run-folder.ts';

export function items(input: string): void {
  for (const piece of itemsJson(loadReport(input))) process.stdout.write(piece);
}
