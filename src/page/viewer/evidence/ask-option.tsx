import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { panelRole } from './panel.ts';
import './evidence.css';

interface Props {
  option: 'sheet' | 'locale';
  /** The reader's refusal, whose last sentence names a command-line option. */
  message: string;
  onAnswer(this: void, answer: string): void;
}

export function AskOption({ option, message, onAnswer }: Props): VNode {
  const sheet = useRef<HTMLInputElement>(null);
  function submit(event: Event): void {
    event.preventDefault();
    onAnswer(sheet.current!.value);
  }

  return (
    <section class="evidence" aria-label="A question about your files" role={panelRole()}>
      <form class="evidence-body" onSubmit={submit}>
        <p role="alert">{message.replace(/ (?:Say which|Name the one to read) with --.*/, '')}</p>
        {option === 'sheet' ? (
          <div class="evidence-actions">
            <label>
              Sheet to read <input ref={sheet} type="text" required />
            </label>
            <button class="button primary">Read it</button>
          </div>
        ) : (
          <div class="evidence-actions">
            <button type="button" class="button" onClick={() => onAnswer('en')}>
              Decimal point: 1,234.5
            </button>
            <button type="button" class="button" onClick={() => onAnswer('de')}>
              Decimal comma: 1.234,5
            </button>
          </div>
        )}
      </form>
    </section>
  );
}
