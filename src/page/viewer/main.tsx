import { render } from 'preact';
import { listenToBrowser } from '../state/session.ts';
import { openFiles, openFromAddress } from './loading.ts';
import { Viewer } from './viewer.tsx';

listenToBrowser();
// Dragged text is left to the browser, so that it can still be dropped into a note.
addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
addEventListener('drop', (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files]);
});
openFromAddress();
render(<Viewer />, document.getElementById('page')!);
