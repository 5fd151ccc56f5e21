import { change, chart, each, grid, page, sparkline } from './parts.ts';

const bar = (style, items) =>
  `<div style="display:flex;gap:16px;align-items:center;padding:8px 16px;${style}">${each(items, (item) => `<span>${item}</span>`)}</div>`;
const field = (text) =>
  `<span style="display:inline-block;border:1px solid #8886;padding:6px 10px;min-width:24px">${text}</span>`;

/** Rows of cells, each expected under its row's and its column's name. */
const rowsOf = (m, names, headers, cell) =>
  each(names, (name) => {
    const cells = headers.map((header) => Object.assign(m.take(1)[0], { label: `${name} - ${header}` }));
    return `<tr><td style="text-align:left;padding:5px">${name}${each(cells, ({ value }) => cell(value))}`;
  });

/** A timestamp over a number, a number that fills its tile, bars that end behind digits, and a pivot table. */
function supersetWindow(m) {
  const box = (title, body) =>
    `<div style="background:#fff;padding:16px"><div style="font-size:16px;font-weight:600;margin:4px 4px 20px">${title}</div>${body}</div>`;
  const dated = ({ label, value }) =>
    box(
      label,
      `<div style="font-size:10px">Dec 2026</div><div style="font-size:40px;margin-top:12px">${value}</div>${change(m)} MoM${sparkline(m, '#007a87', 50)}`,
    );
  const filling = ({ label, value }) =>
    box(
      label,
      `<div style="font-size:${Math.min(90, 400 / value.length)}px">${value}</div><div style="font-size:20px">Across all regions and stores</div>`,
    );
  const barred = (value) =>
    `<td style="padding:5px;border-top:1px solid #e0e0e0;background:linear-gradient(#0003,#0003) 0/${(80 + 20 * m.random()).toFixed()}% no-repeat">${value}`;
  const sheet = (rows) =>
    `<table style="width:100%;border-collapse:collapse;text-align:right;font-size:12px">${rows}</table>`;
  const bars = `<tr><th align="left">day<th>Revenue<th>Units${rowsOf(m, ['2026 Q1', '2026 Q2', '2026 Q3'], ['Revenue', 'Units'], barred)}`;
  const products = ['Bikes', 'Helmets'];
  const pivot = `<tr align="left"><td>region${each(products, (name) => `<td>${name}`)}${rowsOf(m, ['Brazil', 'Europe', 'Japan'], products, (value) => `<td>${value}`)}`;
  return page(
    'background:#f7f7f7;color:#222;font-size:14px',
    `<style>.pivot td{border:1px solid #e0e0e0;padding:5px}</style>${bar('background:#fff', ['Dashboards', 'Charts', 'Datasets', 'SQL ▾'])}
    ${bar('background:#fff', ['<b style="font-size:21px">Sales 2026</b>', '☆', field('Published'), '2 minutes ago'])}
    ${grid(4, 16, each(m.take(2), dated) + each(m.take(2), filling))}
    ${grid(2, 16, box('Quarters', sheet(bars)) + box('Pivot', `<div class="pivot">${sheet(pivot)}</div>`))}`,
  );
}

/** A side menu, variables, a time picker, row headers, and legends that hold values. */
function grafanaWindow(m) {
  const box = (title, body) =>
    `<div style="background:#181b1f;border:1px solid #2e3036"><div style="font-weight:500;padding:8px">${title}</div>${body}</div>`;
  const stat = ({ label, value }) =>
    box(
      label,
      `<div style="text-align:center;font-size:${Math.min(48, 280 / value.length)}px;color:#73bf69;margin:14px">${value}</div>`,
    );
  const graph = (title, legend) => box(title, chart(m, '#73bf69', '#ccccdc') + bar('font-size:12px', legend));
  const header = (text) => bar('font-size:18px;font-weight:500', [text]);
  const menu = each(['Home', 'Starred', 'Dashboards', 'Explore', 'Alerting', 'Connections'], (item) => bar('', [item]));
  return page(
    'background:#111217;color:#ccccdc;font-size:14px;display:flex',
    `<div style="width:170px;background:#181b1f">${menu}</div><div style="flex:1">
    ${bar('background:#181b1f', ['Home › Dashboards › Node 01', field('Search or jump to... ctrl+k'), field('Last 24 hours'), field('30s ▾')])}
    ${bar('', ['Host', field('10.0.3.17:9100'), 'Interval', field('5m'), 'Top', field('10'), field('2026-12-01 00:00:00 to 2026-12-31 23:59:59')])}
    ${header('⌄ Overview')}${grid(4, 8, each(m.take(4), stat))}${header('⌄ Last 7 days')}${grid(4, 8, each(m.take(3), stat) + box('Restarts', '<p align="center" style="font-size:32px">No data</p>'))}
    ${grid(2, 8, graph('Requests', ['━ api', 'Mean: 41.2', 'Max: 96', '━ web', 'Mean: 7.5', 'Max: 12']) + graph('Status', ['━ 200', '━ 404', '━ 500']))}
    ${header('› Storage <i style="font-size:12px">(4 panels)</i>')}</div>`,
  );
}

/** Parameters, footers, and a table with pages. */
function redashWindow(m) {
  const box = (title, body) =>
    `<div style="background:#fff;padding:15px"><div style="font-size:15px;color:#323232">${title}</div>${body}<div style="color:#767676">⟳ ${m.pick(['2 minutes ago', 'just now', 'an hour ago'])}</div></div>`;
  const counter = ({ label, value }, i) =>
    box(
      'Counter - Daily summary',
      `${i % 2 ? `<p style="margin-bottom:4px">Days</p>${field('30')}` : ''}<div style="text-align:center;margin:24px 0">
      <div style="font-size:${Math.min(64, 360 / value.length)}px;font-weight:700">${value}</div><div style="font-size:20px">${label}</div></div>`,
    );
  const rows = rowsOf(m, ['2026-12-01', '2026-12-02', '2026-12-03'], ['signups', 'revenue'], (value) => `<td>${value}`);
  const paged = `<table style="width:100%;text-align:right;font-size:13px;line-height:22px"><tr><th align="left">day<th>signups<th>revenue${rows}</table>
    ${bar('justify-content:end', ['‹', field('1'), '2', '3', '›', field('25 / page')])}`;
  return page(
    'background:#f6f8f9;color:#595959;font-size:13px;display:flex',
    `<div style="width:80px;background:#191c22;color:#bbb;text-align:center;font-size:11px;line-height:60px">Dashboards<br>Queries<br>Alerts<br>Create</div>
    <div style="flex:1">${bar('', ['<span style="font-size:23px">☆ KPIs 2026</span>', field('Refresh'), field('⋮')])}
    <div style="background:#fff;margin:15px">${bar('', [`Year<br>${field('2026')}`, `Limit<br>${field('100')}`, `Country<br>${field('All')}`])}</div>
    ${grid(4, 15, each(m.take(4), counter))}${grid(2, 15, box('By day', paged) + box('Visits', chart(m, '#356aff', '#444')))}</div>`,
  );
}

/** Whole windows: what stands around the tiles must give no rows and no labels. */
export const WINDOW_STYLES = {
  'superset-window': supersetWindow,
  'grafana-window': grafanaWindow,
  'redash-window': redashWindow,
};
