-- An online shop. Customers' names repeat.

CREATE TABLE customers (
    id   INTEGER PRIMARY KEY,
    name VARCHAR NOT NULL
);

CREATE TABLE orders (
    id          INTEGER PRIMARY KEY,
    customer_id INTEGER REFERENCES customers (id),  -- NULL: a guest's order
    ordered_at  TIMESTAMP NOT NULL
);
