import { signal } from '@preact/signals';
import type { Choice } from '../../model/decisions.ts';
import { current, destination, goTo, neighbour, toggleCard } from './cursor.ts';
import { choose, undecide, undo } from './deciding.ts';
import { lingering, shown } from './listing.ts';
import { announce } from './notices.ts';
import { opened, profileAt } from './report.ts';

export const dialog = signal<'keys' | 'export' | null>(null);

/** Single-letter keys can get in the way of speech input, so they can be turned off. */
export const keysOn = signal(true);

export const SHORTCUTS: { key: string; does: string; run(): void }[] = [
  { key: 'j', does: 'Next card', run: () => move(1) },
  { key: 'k', does: 'Previous card', run: () => move(-1) },
  { key: 'Home', does: 'First card', run: () => jumpTo(0) },
  { key: 'End', does: 'Last card', run: () => jumpTo(-1) },
  { key: 'Enter', does: 'Open or close the card', run: onCard(openOrClose) },
  { key: 'y', does: 'Keep, or grade right', run: decides('keep', 'right') },
  { key: 'c', does: 'Change, or grade wrong', run: decides('change', 'wrong') },
  { key: 'l', does: 'Leave, or grade unsure', run: decides('leave', 'unsure') },
  { key: 'a', does: 'Accept the suggestion', run: onCard(acceptSuggestion) },
  { key: 'n', does: 'Write the note; Esc returns', run: () => focusOn('article[aria-current] textarea') },
  { key: 'x', does: 'Make the card undecided', run: onCard(undecide) },
  { key: 'u', does: 'Undo', run: undo },
  { key: '/', does: 'Find; Enter goes to the first card', run: () => focusOn('input[type=search]') },
  { key: 'e', does: 'Export', run: () => (dialog.value = 'export') },
  { key: '?', does: 'This list', run: () => (dialog.value = 'keys') },
];

const TYPING = 'textarea, select, input:not([type=radio], [type=checkbox])';

export function handleKey(event: KeyboardEvent): void {
  if (!opened.value || dialog.value || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const target = event.target as Element;
  // The focused card may have been scrolled far away. Whatever is done to it should be seen.
  if (target.closest('.parked') && (event.key === 'Tab' || target.matches(TYPING))) reveal();
  if (target.matches(TYPING)) {
    if (event.key === 'Escape') target.closest('article')?.focus();
    return;
  }
  if (event.key === 'Enter' ? target.matches('a, button, summary') : !keysOn.value) return;
  const shortcut = SHORTCUTS.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

function move(step: 1 | -1): void {
  const next = current.value === null ? firstInView() : neighbour(current.value, step);
  if (next === undefined) return;
  if (lingering.value.size > 0) lingering.value = new Set([...lingering.value].filter((position) => position === next));
  goTo(next);
}

function jumpTo(place: 0 | -1): void {
  if (place === 0) scrollTo(0, 0);
  if (shown.value.length > 0) goTo(shown.value.at(place)!);
}

function firstInView(): number | undefined {
  const slots = [...document.querySelectorAll<HTMLElement>('[data-position]')];
  const first = slots.find((slot) => slot.getBoundingClientRect().top >= 0) ?? slots.at(-1);
  return first && Number(first.dataset.position);
}

function onCard(act: (position: number) => void): () => void {
  return () => {
    if (current.value === null || !shown.value.includes(current.value))
      return announce('Press j to pick a card first.');
    reveal();
    act(current.value);
  };
}

function decides(choice: Choice, grade: Choice): () => void {
  return onCard((position) => choose(position, profileAt(position).awaitsGrade ? grade : choice));
}

function openOrClose(position: number): void {
  toggleCard(position);
  goTo(position);
}

function acceptSuggestion(position: number): void {
  const { suggestion } = profileAt(position);
  if (suggestion) choose(position, suggestion.decision);
  else announce('This row has no suggestion.');
}

function reveal(): void {
  if (current.value !== null) destination.value ??= { position: current.value, focus: false };
}

function focusOn(selector: string): void {
  const field = document.querySelector<HTMLInputElement>(selector);
  if (field?.closest('.parked')) reveal();
  field?.focus();
  if (field?.type === 'search') field.select();
  else field?.setSelectionRange(field.value.length, field.value.length);
}
