-- An online shop. Names repeat, among customers as well as among products.

CREATE TABLE customers (
    id    INTEGER PRIMARY KEY,
    name  VARCHAR NOT NULL,
    -- As typed: in any letter case, perhaps with spaces around it. NULL: not given
    email VARCHAR CHECK (trim(email) LIKE '_%@_%' AND email NOT LIKE '%@%@%')
);

CREATE TABLE products (
    id       INTEGER PRIMARY KEY,
    name     VARCHAR NOT NULL,
    category VARCHAR,                           -- NULL: not filed under any
    price    DECIMAL(10, 2) CHECK (price >= 0)  -- today's; NULL: not set yet
);

CREATE TABLE orders (
    id          INTEGER PRIMARY KEY,
    customer_id INTEGER REFERENCES customers (id),  -- NULL: a guest's order
    ordered_at  TIMESTAMP NOT NULL,
    -- NULL: not recorded
    status      VARCHAR CHECK (status IN ('placed', 'shipped', 'cancelled')),
    -- What was paid, after vouchers and with delivery. NULL: not paid
    amount      DECIMAL(10, 2) CHECK (amount >= 0),
    CHECK (status <> 'cancelled' OR amount IS NULL)
);

-- The lines of an order. One product can be on several lines of the same order.
CREATE TABLE order_items (
    id         INTEGER PRIMARY KEY,
    order_id   INTEGER NOT NULL REFERENCES orders (id),
    product_id INTEGER NOT NULL REFERENCES products (id),
    quantity   INTEGER NOT NULL CHECK (quantity > 0)
);
