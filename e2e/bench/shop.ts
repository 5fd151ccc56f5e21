import { between, type Random } from './random.ts';

const STATUSES = ['delivered', 'shipped', 'pending', 'returned', 'cancelled'];
const CHANNELS = ['web', 'store', 'phone'];
const REGIONS = ['EU', 'US', 'APAC', 'LATAM'];
const CATEGORIES = ['kitchen', 'office', 'garden', 'toys'];

/** A script that loads into every engine. */
export function shopScript(random: Random, orders: number): string {
  const customers = Math.ceil(orders / 5);
  const day = () => `2026-0${between(random, 1, 9)}-${between(random, 10, 28)}`;
  const insert = (table: string, rows: number, cells: () => (string | number)[]) => {
    const values = Array.from(
      { length: rows },
      (_, n) =>
        `(${n + 1}, ${cells()
          .map((cell) => (typeof cell === 'string' ? `'${cell}'` : cell))
          .join(', ')})`,
    );
    return `INSERT INTO ${table} VALUES ${values.join(', ')};`;
  };
  return [
    'CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(40) NOT NULL, region VARCHAR(10), signed_up DATE NOT NULL);',
    'CREATE TABLE products (id INTEGER PRIMARY KEY, title VARCHAR(40) NOT NULL, category VARCHAR(20) NOT NULL, price DECIMAL(10,2) NOT NULL);',
    `CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL, status VARCHAR(12) NOT NULL, channel VARCHAR(10) NOT NULL,
      total DECIMAL(10,2) NOT NULL, placed_on DATE NOT NULL, FOREIGN KEY (customer_id) REFERENCES customers (id));`,
    `CREATE TABLE items (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL, product_id INTEGER NOT NULL, quantity INTEGER NOT NULL,
      FOREIGN KEY (order_id) REFERENCES orders (id), FOREIGN KEY (product_id) REFERENCES products (id));`,
    insert('customers', customers, () => [`Customer ${random.below(1e6)}`, random.pick(REGIONS), day()]),
    insert('products', 20, () => [
      `Product ${random.below(1e6)}`,
      random.pick(CATEGORIES),
      between(random, 100, 9999) / 100,
    ]),
    insert('orders', orders, () => [
      between(random, 1, customers),
      random.pick(STATUSES),
      random.pick(CHANNELS),
      between(random, 500, 60_000) / 100,
      day(),
    ]),
    insert('items', orders * 2, () => [between(random, 1, orders), between(random, 1, 20), between(random, 1, 9)]),
  ].join('\n');
}

const FROMS = [
  { tables: ['orders'], joins: [] },
  { tables: ['orders', 'customers'], joins: ['customers.id = orders.customer_id'] },
  { tables: ['items', 'orders'], joins: ['items.order_id = orders.id'] },
  { tables: ['items', 'orders', 'products'], joins: ['items.order_id = orders.id', 'products.id = items.product_id'] },
];
const KEYS = [
  'orders.channel',
  'orders.status',
  'customers.region',
  'customers.name',
  'products.category',
  'products.title',
];
const MEASURES = ['orders.total', 'items.quantity', 'products.price'];

export interface SheetRow {
  question: string;
  sql: string;
  ai_sql: string;
}

/** Rows with distinct SQL. The AI respells your query in half of them, and changes its meaning in the rest. */
export function shopRows(random: Random, count: number): SheetRow[] {
  const rows = new Map<string, SheetRow>();
  while (rows.size < count) {
    const row = shopRow(random);
    rows.set(row.sql, row);
  }
  return [...rows.values()];
}

function shopRow(random: Random): SheetRow {
  const { tables, joins } = random.pick(FROMS);
  const inReach = (options: string[]) => options.filter((option) => tables.some((table) => option.startsWith(table)));
  const filter = () =>
    random.pick(
      inReach([
        `orders.status ${random.pick(['=', '<>'])} '${random.pick(STATUSES)}'`,
        `orders.channel IN ('${random.pick(CHANNELS)}', '${random.pick(CHANNELS)}')`,
        `orders.total ${random.pick(['>', '<', '>='])} ${between(random, 20, 500)}`,
        `orders.placed_on >= '2026-0${between(random, 1, 6)}-01'`,
        `orders.customer_id IN (SELECT id FROM customers WHERE region = '${random.pick(REGIONS)}')`,
        `customers.region = '${random.pick(REGIONS)}'`,
        `items.quantity BETWEEN ${between(random, 1, 4)} AND ${between(random, 5, 9)}`,
        `products.category <> '${random.pick(CATEGORIES)}'`,
      ]),
    );
  const filters = Array.from({ length: between(random, 1, 3) }, filter);
  const measure = random.pick(['COUNT(*)', `${random.pick(['SUM', 'AVG', 'MAX'])}(${random.pick(inReach(MEASURES))})`]);
  const key = random.chance(0.5) ? random.pick(inReach(KEYS)) : null;
  const tail = key
    ? ` GROUP BY ${key}${random.chance(0.3) ? ` ORDER BY 2 DESC LIMIT ${between(random, 1, 5)}` : ''}`
    : '';
  const written = (terms: string[], aliases: string[]) => {
    const from = tables
      .map((table, n) => `${n ? 'JOIN ' : ''}${table} AS ${aliases[n]}${n ? ` ON ${joins[n - 1]}` : ''}`)
      .join(' ');
    const sql = `SELECT ${key ? `${key}, ` : ''}${measure} FROM ${from} WHERE ${terms.join(' AND ')}${tail}`;
    return sql.replace(/\b(\w+)\./g, (all, table: string) =>
      tables.includes(table) ? `${aliases[tables.indexOf(table)]}.` : all,
    );
  };
  const theirs = random.chance(0.5) ? filters.toReversed() : filters.with(0, filter());
  return {
    question: `What is ${measure}${key ? ` by ${key}` : ''} where ${filters.join(' and ')}?`,
    sql: written(filters, ['T1', 'T2', 'T3']),
    ai_sql: written(
      theirs,
      tables.map((table) => table[0]!),
    ),
  };
}
