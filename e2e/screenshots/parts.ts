export const each = (items, draw) => items.map(draw).join('');

export const grid = (columns, gap, cells) =>
  `<div style="display:grid;grid-template-columns:repeat(${columns},minmax(0,1fr));gap:${gap}px;margin:${gap}px">${cells}</div>`;

export const change = ({ pick, random }) => `${pick(['+', '-', '▲ ', '▼ ', '↑ '])}${(random() * 20).toFixed(1)}%`;

/** `$4.2M` as its currency, its digits and its unit, which some tools set at different sizes. */
export const pieces = (value) => /^([$€£]?)(.*\d)(\D*)$/.exec(value).slice(1);

export function sparkline({ random }, colour, height, fill = `${colour}33`) {
  const points = each([...Array(31).keys()], (x) => `${x * 10},${(10 + random() * 60).toFixed()} `);
  return `<svg viewBox="0 0 300 100" preserveAspectRatio="none" style="display:block;width:100%;height:${height}px">
    <polygon points="0,100 ${points}300,100" fill="${fill}"/>
    <polyline points="${points}" fill="none" stroke="${colour}" stroke-width="1.5" vector-effect="non-scaling-stroke"/></svg>`;
}

/** A bar chart, whose ticks and legend are not tiles. */
export function chart({ random, pick }, colour, ink) {
  const [step, unit] = [pick([5, 20, 250]), pick(['', 'k', '%'])];
  const ticks = each(
    [0, 1, 2, 3, 4],
    (i) => `<text x="40" y="${174 - i * 36}" text-anchor="end">${i * step}${unit}</text>
      <line x1="48" x2="470" y1="${170 - i * 36}" y2="${170 - i * 36}" stroke="#8884"/>`,
  );
  const bars = each([0, 1, 2, 3, 4, 5], (i) => {
    const height = 20 + random() * 120;
    return `<rect x="${62 + i * 68}" y="${170 - height}" width="40" height="${height}" fill="${colour}"/>
      <text x="${82 + i * 68}" y="188" text-anchor="middle">${2020 + i}</text>`;
  });
  return `<svg width="480" height="196" font-size="12" fill="${ink}">${ticks}${bars}<text x="400" y="12">Online</text></svg>`;
}

export function table(metrics, cellStyle, headers = ['Metric', 'Value'], align = 'right') {
  const row = (tag, [label, value]) =>
    `<tr><${tag} style="text-align:left;${cellStyle}">${label}</${tag}><${tag} style="text-align:${align};${cellStyle}">${value}</${tag}></tr>`;
  const rows = each(metrics, ({ label, value }) => row('td', [label, value]));
  return `<table style="border-collapse:collapse;width:100%;font-size:inherit">${row('th', headers)}${rows}</table>`;
}

export const page = (style, body) => `<body style="margin:0;${style}">${body}</body>`;
