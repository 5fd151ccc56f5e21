import type { Page } from 'playwright';

interface Watch {
  /** When the last click or key reached the browser. */
  inputAt: number;
  /** When the last awaited change reached the screen. */
  paintedAt: number;
  unpainted: number;
}

declare const window: { watch: Watch };

/** Long enough for a page that answers in two steps to take the second. */
const QUIET_MS = 120;

/**
 * Runs in the page, before its own code. A change worth timing gets a dot of text added in the same frame, and the
 * browser's Element Timing says when that frame was presented. The changes are: `opened` first matching, and after
 * that each click or key and whatever it changes.
 */
function watchPaint(opened: string): void {
  const watch = (window.watch = { inputAt: 0, paintedAt: 0, unpainted: 0 });
  const mark = (): void => {
    const dot = Object.assign(document.createElement('ins'), { textContent: '.' });
    dot.setAttribute('elementtiming', 'dot');
    dot.style.cssText = 'position: fixed; top: 0; left: 0';
    watch.unpainted++;
    document.documentElement.append(dot);
  };
  new PerformanceObserver((list) => {
    for (const { startTime, element } of list.getEntries() as (PerformanceEntry & { element: Element })[]) {
      watch.paintedAt = Math.max(watch.paintedAt, startTime);
      watch.unpainted--;
      element.remove();
    }
  }).observe({ type: 'element' });

  const opening = new MutationObserver(() => {
    if (!document.querySelector(opened)) return;
    opening.disconnect();
    mark();
  });
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  opening.observe(document, everything);

  const answering = new MutationObserver(mark);
  const onInput = ({ timeStamp }: Event): void => {
    watch.inputAt = timeStamp;
    answering.observe(document.body, everything);
    mark();
  };
  for (const type of ['pointerup', 'keydown']) addEventListener(type, onInput, true);
}

/** Milliseconds from the start of navigation until something that matches `selector` is on the screen. */
export async function timeOpening(page: Page, url: string, selector: string): Promise<number> {
  await page.addInitScript(watchPaint, selector);
  await page.goto(url, { waitUntil: 'commit' });
  return sinceInput(page, 0);
}

/** Milliseconds from a click or key until the last change that it causes is on the screen. */
export async function timeInput(page: Page, act: () => Promise<void>): Promise<number> {
  await act();
  return sinceInput(page, QUIET_MS);
}

function sinceInput(page: Page, quietMs: number): Promise<number> {
  return page.evaluate(async (quietMs) => {
    const { watch } = window;
    while (!watch.paintedAt || watch.unpainted > 0 || performance.now() < watch.paintedAt + quietMs) {
      if (performance.now() > watch.inputAt + 60_000) throw new Error('Nothing was painted for a minute.');
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return watch.paintedAt - watch.inputAt;
  }, quietMs);
}
