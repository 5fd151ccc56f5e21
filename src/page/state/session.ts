import { batch, signal } from '@preact/signals';
import { reportTitle } from '../../verdict/report-title.ts';
import { current, destination, goTo, openSections } from './cursor.ts';
import { steps } from './deciding.ts';
import { fromHash, NO_FILTERS } from './filters.ts';
import { handleKey } from './keyboard.ts';
import { showFilters, shown } from './listing.ts';
import { announce, problem } from './notices.ts';
import { logs, opened, positionsByRow, showProblem, type Report } from './report.ts';

export const printing = signal(false);

/** Long enough for the first cards to be painted before Find starts reading the rest. */
const READ_AFTER_MS = 150;

export function openReport(report: Report): void {
  batch(() => {
    opened.value = report;
    current.value = null;
    destination.value = null;
    openSections.value = new Map();
    steps.value = [];
    problem.value = null;
    followHash();
  });
  document.title = reportTitle(report.header);
  setTimeout(() => void report.search.read().catch(showProblem), READ_AFTER_MS);
}

export function followHash(): void {
  if (!opened.value) return;
  const { filters, row } = fromHash(location.hash);
  showFilters(filters);
  if (row === null) return;
  const position = positionsByRow.value.get(row);
  if (position === undefined) return announce(`This report has no row ${row}.`);
  if (!shown.value.includes(position)) showFilters(NO_FILTERS);
  goTo(position);
}

/** Ties the page's state to the browser: the address, the keys, other tabs, printing and closing. */
export function listenToBrowser(): void {
  // The list finds its own place, which a remembered pixel offset would only disturb.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', followHash);
  addEventListener('keydown', handleKey);
  addEventListener('storage', ({ key }) => logs.forEach((log) => log.reload(key)));
  addEventListener('pageshow', ({ persisted }) => persisted && logs.forEach((log) => log.reload()));
  addEventListener('beforeprint', () => (printing.value = true));
  addEventListener('afterprint', () => (printing.value = false));
  matchMedia('print').addEventListener('change', ({ matches }) => (printing.value = matches));
  addEventListener('beforeunload', (event) => {
    if ([...logs.values()].some((log) => log.hasUnsaved.value)) event.preventDefault();
  });
}
