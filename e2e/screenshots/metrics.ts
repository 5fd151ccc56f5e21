import fc from 'fast-check';

const LABELS = [
  'Total Revenue, Active Users, Orders, Net Profit, Avg Order Value, Conversion Rate, Churn rate, New customers',
  'Gross margin, Refunds, Open tickets, MRR, ARR, Page views, Bounce rate, Units sold, Cash on hand, Signups',
  'Weekly active teams, Cost per lead, Q3 bookings, Failed payments, Inventory value, Trial conversions, NPS',
  'Operating income, Support backlog, Sessions, Ad spend, Late deliveries, EBITDA, Paying accounts, Error budget',
].flatMap((line) => line.split(', '));

const grouped = (number, places = 0) =>
  number.toLocaleString('en-US', { minimumFractionDigits: places, maximumFractionDigits: places });

/** Each turns a number between 0 and 1 into a figure as dashboards show them. */
const FORMATS = [
  (x) => grouped(x * 90_000),
  (x) => grouped(x * 9_000_000),
  (x) => grouped(x * 900),
  (x) => grouped(x * 12),
  (x) => `$${grouped(x * 90_000)}`,
  (x) => `$${grouped(x * 2000, 2)}`,
  (x) => `$${grouped(x * 20, 1)}M`,
  (x) => `€${grouped(x * 900, 1)}K`,
  (x) => `£${grouped(x * 9000)}`,
  (x) => `${grouped(x * 99, 1)}k`,
  (x) => `${grouped(x * 9, 2)}M`,
  (x) => `${grouped(x * 99, 1)}%`,
  (x) => `${grouped(x * 99)}%`,
  (x) => `-${grouped(x * 20, 1)}%`,
  (x) => `-$${grouped(x * 90_000)}`,
  (x) => `-${grouped(x * 900)}`,
  (x) => grouped(x * 5, 2),
];

/** Labels, figures and a source of further randomness, all fixed by the seed. */
export function metricsFor(seed) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: 1e4, max: 1e6 - 1 })), { seed, numRuns: 2000 });
  const random = () => numbers.pop() / 1e6;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const labels = [...LABELS];
  const shown = [];
  return {
    random,
    pick,
    /** Every metric that `take` gave out: what a reader should find. */
    shown,
    take: (count) =>
      Array.from({ length: count }, () => {
        const [label] = labels.splice(Math.floor(random() * labels.length), 1);
        shown.push({ label, value: pick(FORMATS)(random()) });
        return shown.at(-1);
      }),
  };
}
