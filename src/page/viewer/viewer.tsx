import type { VNode } from 'preact';
import { opened } from '../state/report.ts';
import { FileButton } from '../views/file-button.tsx';
import { Problem, Review } from '../views/review.tsx';
import { isLoading, openFiles, openSample } from './loading.ts';
import './viewer.css';

export function Viewer(): VNode {
  if (!opened.value) return <Welcome />;
  return (
    <Review key={opened.value.key}>
      <FileButton label={isLoading.value ? 'Reading…' : 'Open a file'} class="link" multiple onFiles={openFiles} />
    </Review>
  );
}

function Welcome(): VNode {
  return (
    <main class="welcome" aria-busy={isLoading.value}>
      <h1>Reconcile</h1>
      <p class="welcome-lead">Does your text-to-SQL AI agree with the numbers you already trust?</p>
      <p>
        Each question becomes a card with two facts: the result, and what to fix. You choose what to keep and what to
        change, and export your decisions.
      </p>
      <Problem />
      <div class="drop-zone">
        <p>
          Drop the <code>items.json</code> or <code>rows.jsonl</code> that <code>reconcile run</code> wrote.
        </p>
        <div>
          <FileButton label="Open a file" class="button primary" multiple onFiles={openFiles} />
          <button class="button" onClick={openSample}>
            Try the sample
          </button>
        </div>
        <p class="quiet" role="status">
          {isLoading.value ? 'Reading…' : 'Files are read in this browser and sent nowhere.'}
        </p>
      </div>
    </main>
  );
}
