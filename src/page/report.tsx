import { render } from 'preact';
import { LEAD_ID, type Lead } from '../model/packed-report.ts';
import { textOf } from './state/chosen-file.ts';
import { loadDecisions } from './state/deciding.ts';
import { packedItems } from './state/packed-items.ts';
import { makeReport, showProblem } from './state/report.ts';
import { listenToBrowser, openReport } from './state/session.ts';
import { Review } from './views/review.tsx';

const lead = JSON.parse(document.getElementById(LEAD_ID)!.textContent) as Lead;

listenToBrowser((files) => {
  for (const file of files)
    textOf(file)
      .then((text) => loadDecisions(text, file.name))
      .catch(showProblem);
});
openReport(makeReport(lead, packedItems(lead.items)));
render(<Review />, document.getElementById('page')!);
