import { test } from 'vitest';
import { launch, render, score, tilesIn } from './dashboards.ts';
import { HELD_OUT_STYLES } from './held-out-styles.ts';
import { STYLES } from './styles.ts';

const FONTS = ['Inter', 'Liberation Sans', 'Noto Sans', 'DejaVu Sans'];
const CAPTURES = [
  { scale: 1, type: 'png', width: 1280 },
  { scale: 2, type: 'png', width: 1440 },
  { scale: 1, type: 'jpeg', width: 1600 },
  { scale: 2, type: 'jpeg', width: 1280 },
];
const firstSeed = Number(process.env.SEED ?? 1);

test.each([
  ['tuned', STYLES],
  ['held-out', HELD_OUT_STYLES],
])('%s styles', async (set, styles) => {
  const browser = await launch();
  const totals = { pictures: 0, shown: 0, missed: 0, wrong: 0, unmarked: 0, falseAlarms: 0 };
  for (const [s, [name, style]] of Object.entries(styles).entries()) {
    for (const [c, capture] of CAPTURES.entries()) {
      const settings = { ...capture, seed: firstSeed + totals.pictures++, font: FONTS[(s + c) % FONTS.length] };
      const { bytes, shown } = await render(browser, style, settings);
      const scored = score(shown, await tilesIn(bytes));
      for (const [key, tiles] of Object.entries({ shown, ...scored })) totals[key] += tiles.length;
      const { missed, wrong } = scored;
      if (missed.length + wrong.length > 0) console.log(name, JSON.stringify({ ...settings, missed, wrong }));
    }
  }
  await browser.close();
  console.log(set, `${(100 - (100 * totals.missed) / totals.shown).toFixed(1)}% right`, JSON.stringify(totals));
});
