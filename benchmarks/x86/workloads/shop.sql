CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT UNIQUE, region TEXT);
CREATE TABLE sale(id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customer, amount REAL, day TEXT);
INSERT INTO customer SELECT value, printf('c%04x', value * 7919), char(65 + value % 7) FROM generate_series(1, 500);
INSERT INTO sale
  SELECT value, 1 + value * value % 499, value * 37 % 1000 / 7.0, date('2000-01-01', value % 730 || ' days')
  FROM generate_series(1, 20000);
CREATE INDEX sale_by_customer ON sale(customer, day);

.mode column
EXPLAIN QUERY PLAN SELECT sum(amount) FROM customer JOIN sale ON sale.customer = customer.id WHERE name = 'c1eef';
SELECT region, count(*), sum(amount), avg(amount), max(day)
  FROM customer JOIN sale ON sale.customer = customer.id GROUP BY region;
SELECT name, total, rank() OVER (ORDER BY total DESC) AS place
  FROM (SELECT name, sum(amount) AS total FROM customer LEFT JOIN sale ON sale.customer = customer.id GROUP BY name)
  ORDER BY place, name LIMIT 10;

BEGIN;
DELETE FROM sale WHERE amount > 20;
ROLLBACK;
UPDATE sale SET amount = round(amount * 1.1, 2) WHERE day LIKE '2001-%';
VACUUM;
SELECT json_object('sales', count(*), 'total', total(amount)) AS summary FROM sale;
PRAGMA integrity_check;
