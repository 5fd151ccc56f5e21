import { signal } from '@preact/signals';
import { Section } from '../../model/item.ts';
import { placeIn } from './filters.ts';
import { shown } from './listing.ts';

/** The position of the card that the keys act on. */
export const current = signal<number | null>(null);

/** A card to bring into view and focus. The list clears it once that is done. */
export const destination = signal<{ position: number; focus: boolean } | null>(null);

/** The sections that are open, by position. Kept here, since a card is dropped when it scrolls away. */
export const openSections = signal<ReadonlyMap<number, readonly Section[]>>(new Map());

export function goTo(position: number): void {
  current.value = position;
  destination.value = { position, focus: true };
}

/** The shown card after or before a position, which need not be shown itself. */
export function neighbour(position: number, step: 1 | -1): number | undefined {
  return shown.value[step === 1 ? placeIn(shown.value, position + 1) : placeIn(shown.value, position) - 1];
}

export function toggleSection(position: number, section: Section): void {
  const open = openSections.value.get(position) ?? [];
  setOpen(position, open.includes(section) ? open.filter((other) => other !== section) : [...open, section]);
}

export function toggleCard(position: number): void {
  setOpen(position, openSections.value.get(position)?.length ? [] : Section.options);
}

function setOpen(position: number, sections: readonly Section[]): void {
  openSections.value = new Map(openSections.value).set(position, sections);
}
