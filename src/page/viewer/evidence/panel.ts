import { computed, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { opened } from '../../state/report.ts';

const panel = signal<{ view: VNode; above: string | undefined } | null>(null);

/** What stands above the open report. It is handed in drawn, so that its code loads only with the first such file. */
export const evidencePanel = computed(() =>
  panel.value && panel.value.above === opened.value?.key ? panel.value.view : null,
);

export function showPanel(view: VNode): void {
  panel.value = { view, above: opened.value?.key };
}

/** With no report under it, the panel is the page's main content. */
export function panelRole(): 'main' | undefined {
  return opened.value ? undefined : 'main';
}
