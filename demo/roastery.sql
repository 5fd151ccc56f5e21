-- Tidewater Roasters, an invented coffee roastery that sells to cafés, offices and grocers.
-- The orders come from fixed arithmetic, so every run sees the same half-year of trade.

CREATE TABLE customers (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  town TEXT NOT NULL,
  joined_on DATE NOT NULL,
  referred_by INTEGER REFERENCES customers (id)
);

CREATE TABLE coffees (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  origin TEXT NOT NULL,
  roast TEXT NOT NULL,
  price_per_kg REAL NOT NULL,
  altitude_m TEXT
);

CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers (id),
  status TEXT NOT NULL,
  channel TEXT NOT NULL,
  placed_at TIMESTAMP NOT NULL,
  delivered_at TIMESTAMP,
  total REAL NOT NULL
);

CREATE TABLE order_lines (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  coffee_id INTEGER NOT NULL REFERENCES coffees (id),
  kilos INTEGER NOT NULL
);

CREATE TABLE complaints (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL,
  reason TEXT NOT NULL
);

INSERT INTO customers VALUES
  (1, 'The Lock Gate', 'cafe', 'Saltby', '2024-02-12', NULL),
  (2, 'Second Breakfast', 'cafe', 'Saltby', '2024-03-04', NULL),
  (3, 'Quayside Stores', 'grocer', 'Saltby', '2024-05-20', 1),
  (4, 'Platform Two', 'cafe', 'Northwick', '2024-06-17', NULL),
  (5, 'Ropewalk Studios', 'office', 'Saltby', '2024-09-09', 2),
  (6, 'Crumb & Kettle', 'cafe', 'Eastmere', '2024-10-28', NULL),
  (7, 'Northwick Wholefoods', 'grocer', 'Northwick', '2025-01-13', 4),
  (8, 'The Reading Room', 'cafe', 'Eastmere', '2025-02-24', NULL),
  (9, 'Beacon Software', 'office', 'Northwick', '2025-04-07', NULL),
  (10, 'Low Tide', 'cafe', 'Saltby', '2025-05-19', 1),
  (11, 'Market Cross Deli', 'grocer', 'Eastmere', '2025-07-01', NULL),
  (12, 'The Bike Shed', 'cafe', 'Northwick', '2025-08-11', 4),
  (13, 'Harbour Office', 'office', 'Saltby', '2025-10-06', NULL),
  (14, 'Greenhouse Café', 'cafe', 'Eastmere', '2025-11-17', 6),
  (15, 'Old Mill Workspace', 'office', 'Eastmere', '2025-12-08', NULL),
  (16, 'The Lantern', 'cafe', 'Northwick', '2026-06-15', NULL),
  (17, 'Dune Farm Shop', 'grocer', 'Saltby', '2026-06-22', 3);

INSERT INTO coffees VALUES
  (1, 'Harbour Blend', 'Brazil', 'medium', 18.5, '950'),
  (2, 'Night Ferry', 'Sumatra', 'dark', 19.8, '1300'),
  (3, 'Huila', 'Colombia', 'medium', 23.4, '1750'),
  (4, 'Guji Natural', 'Ethiopia', 'light', 29.0, '2100'),
  (5, 'Nyeri AA', 'Kenya', 'light', 29.0, '1850'),
  (6, 'Slack Water Decaf', 'Peru', 'medium', 21.6, '1600'),
  (7, 'Antigua', 'Guatemala', 'dark', 24.2, '1550');

WITH RECURSIVE
  counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 540),
  dice AS (SELECT n, (n * n * 31 + n * 17) % 101 AS a, (n * n * 7 + n * 53) % 103 AS b, (n * n * 13 + n * 29) % 107 AS c FROM counter)
INSERT INTO orders
SELECT
  n,
  1 + (a + c) % 15,
  CASE WHEN (a + b) % 14 = 0 THEN 'cancelled' WHEN (b + c) % 31 = 0 THEN 'refunded' WHEN n > 528 THEN 'roasting' ELSE 'delivered' END,
  CASE WHEN b % 7 < 4 THEN 'web' WHEN b % 7 < 6 THEN 'standing' ELSE 'phone' END,
  datetime('2026-01-02 07:00:00', '+' || ((n - 1) / 3) || ' days', '+' || ((n - 1) % 3 * 200 + c) || ' minutes'),
  NULL,
  0
FROM dice;

UPDATE orders SET delivered_at = datetime(placed_at, '+' || (26 + id * 7 % 50) || ' hours') WHERE status IN ('delivered', 'refunded');

INSERT INTO order_lines (order_id, coffee_id, kilos)
SELECT o.id, c.id, 2 + (o.id * 5 + c.id * 3) % 11
FROM orders o JOIN coffees c ON c.id = 1 + o.id * o.id % 11 % 7 OR (o.id * 13 + c.id * c.id * 7) % 23 < 4;

UPDATE orders SET total = (
  SELECT ROUND(SUM(l.kilos * c.price_per_kg), 2) FROM order_lines l JOIN coffees c ON c.id = l.coffee_id WHERE l.order_id = orders.id
);

INSERT INTO complaints (order_id, reason)
SELECT id, CASE id % 5 WHEN 0 THEN 'wrong grind' WHEN 1 THEN 'damaged bag' ELSE 'late' END
FROM orders WHERE delivered_at IS NOT NULL AND id % 17 = 3;
