import { render } from 'preact';
import { listenToBrowser } from '../state/session.ts';
import { openFiles, openFromAddress } from './loading.ts';
import { Viewer } from './viewer.tsx';

listenToBrowser(openFiles);
openFromAddress();
render(<Viewer />, document.getElementById('page')!);
