import { itemsJson } from '../outputs/items-json.ts';
import { loadReport } from '../outputs/run-folder.ts';
import { gathered } from '../verdict/read-report.ts';

export function items(input: string): void {
  for (const piece of itemsJson(gathered(loadReport(input)))) process.stdout.write(piece);
}
