import { change, chart, each, grid, page, pieces, sparkline, table } from './parts.ts';

function trendCards(m) {
  const card = ({
    label,
    value,
  }) => `<div style="background:#fff;border:1px solid #eeecec;border-radius:8px;padding:12px 16px;height:130px">
    <div style="font-size:14px;font-weight:700">${label}</div><div style="text-align:center;font-size:40px;font-weight:700;margin-top:18px">${value}</div>
    <div style="text-align:center;font-size:13px;color:#949aab"><b style="color:#84bb4c">${change(m)}</b> • vs. previous month: 1,204</div></div>`;
  return page(
    'background:#f9fbfc;color:#4c5773',
    `<h2 style="margin:16px">Growth</h2>${grid(3, 12, each(m.take(9), card))}`,
  );
}

function bareCaptions(m) {
  const card = ({ label, value }) =>
    `<div style="text-align:center;padding:20px"><div style="font-size:44px;font-weight:300">${value}</div><div style="font-size:13px;color:#605e5c">${label}</div></div>`;
  return page(
    'color:#252423',
    `${grid(4, 10, each(m.take(8), card))}${grid(2, 10, chart(m, '#118dff', '#605e5c') + chart(m, '#e66c37', '#605e5c'))}`,
  );
}

function wallboard(m) {
  const card = ({ label, value }) => {
    const [currency, digits, unit] = pieces(value);
    return `<div style="background:#2a2b4d;border-radius:6px;padding:18px"><div style="font-size:18px;color:#c8c9e6">${label}</div>
      <div style="font-size:54px;font-weight:600;margin:10px 0"><small style="font-size:.65em">${currency}</small>${digits}<small style="font-size:.65em">${unit}</small></div>
      ${sparkline(m, '#43d1ff', 44, 'none')}</div>`;
  };
  return page('background:#16163a;color:#fff', grid(3, 14, each(m.take(9), card)));
}

function badgeCards(m) {
  const card = ({
    label,
    value,
  }) => `<div style="background:#fff;border-radius:12px;padding:16px;display:flex;justify-content:space-between;box-shadow:0 1px 4px #0003">
    <div><div style="font-size:13px;color:#67748e">${label}</div><div style="font-size:22px;font-weight:600;margin:4px 0">${value}</div>
    <div style="font-size:12px;color:#ea0606">${change(m)} since yesterday</div></div>
    <div style="width:48px;height:48px;border-radius:8px;background:linear-gradient(310deg,#7928ca,#ff0080);color:#fff;text-align:center;font-size:20px;line-height:48px">${m.pick(['⚑', '✉', '☰'])}</div></div>`;
  return page('background:#f0f2f5;color:#344767', grid(4, 24, each(m.take(8), card)));
}

const darkTable = (m) =>
  page(
    'background:#1e1e1e;color:#d4d4d4;font-size:15px',
    `<style>tr:nth-child(even){background:#2b2b2b}</style><h3 style="margin:20px">Monthly report</h3>
    <div style="width:560px;margin:20px">${table(m.take(9), 'padding:10px 14px', ['KPI', 'Actual'], 'left')}</div>`,
  );

function dividedStrip(m) {
  const cell = ({ label, value }) => `<div style="padding:8px 20px;border-left:1px solid #dadce0">
    <div style="font-size:13px;color:#5f6368">${label}</div><div style="font-size:30px;margin:4px 0">${value}</div>
    <div style="font-size:12px;color:#188038">${change(m)}</div></div>`;
  return page(
    'color:#202124;font-size:14px',
    `<div style="display:flex;justify-content:space-between;padding:14px 20px;background:#1a73e8;color:#fff">Acquisition report<span>Nov 3, 2026 - Nov 30, 2026 ▾</span></div>
    ${grid(5, 12, each(m.take(5), cell))}${grid(2, 20, chart(m, '#1a73e8', '#5f6368') + table(m.take(5), 'padding:8px;border-bottom:1px solid #dadce0'))}`,
  );
}

function monitorWall(m) {
  const widget = ({
    label,
    value,
  }) => `<div style="border:1px solid #d6d9e0;border-radius:4px;background:${m.pick(['#fff', '#e3f6e8', '#fdeaea', '#fff4d6'])}">
    <div style="display:flex;justify-content:space-between;padding:8px;font-size:13px"><b>${label}</b><span style="background:#0001;padding:1px 5px">${m.pick(['1h', '4h', '1w'])}</span></div>
    <div style="text-align:center;font-weight:700;margin:20px 0 28px;font-size:${Math.min(60, 340 / value.length)}px">${value}</div></div>`;
  return page(
    'color:#1c2b34;background:#f9fafb',
    `<div style="padding:12px;font-size:20px">☆ Checkout service</div><div style="padding:8px 12px;background:#632ca6;color:#fff">Key metrics</div>${grid(4, 10, each(m.take(8), widget))}`,
  );
}

/** For measuring only. Tuning the reader on one of these spends it: move it to the others and write a new one. */
export const HELD_OUT_STYLES = {
  'trend-cards': trendCards,
  'bare-captions': bareCaptions,
  wallboard,
  'badge-cards': badgeCards,
  'dark-table': darkTable,
  'divided-strip': dividedStrip,
  'monitor-wall': monitorWall,
};
