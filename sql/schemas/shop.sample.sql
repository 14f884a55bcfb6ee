INSERT INTO customers (id, name, email) VALUES
    (1, 'Ada', 'ada@example.com'),
    (2, 'Bo', 'bo.lind@example.org'),
    (3, 'Cy', NULL),
    (4, 'Ada', ' Ada@Example.com'),
    (5, 'Dee', 'dee@mail.example.com'),
    (6, 'Eli', 'ELI@EXAMPLE.NET '),
    (7, 'Fay', NULL),
    (8, 'Gus', 'bo.lind@example.org'),
    (9, 'Hana', 'hana@example.com'),
    (10, 'Bo', 'bo@example.net');

INSERT INTO products (id, name, category, price) VALUES
    (1, 'Espresso beans', 'Coffee', 14.50),
    (2, 'Filter blend', 'Coffee', 9.50),
    (3, 'Decaf', 'Coffee', 12.00),
    (4, 'Mug', 'Kitchen', 8.00),
    (5, 'Kettle', 'Kitchen', 42.00),
    (6, 'Apron, 100% Cotton', 'Kitchen', NULL),
    (7, '100% cotton towel', 'Bath', 16.00),
    (8, '100 cotton buds', 'Bath', 2.25),
    (9, 'Mug', 'Clearance', 3.00),
    (10, '100% COTTON cap', 'Clearance', 3.00),
    (11, 'Tote in 100% cotton', NULL, 6.50),
    (12, 'Gift box', NULL, 4.00);

INSERT INTO orders (id, customer_id, ordered_at, status, amount) VALUES
    (107, 1, '2023-12-28 10:15:00', NULL, 24.00),
    (102, 2, '2023-12-31 23:59:59', 'shipped', 42.00),
    (113, NULL, '2024-01-01 00:00:00', 'shipped', 22.50),
    (101, 1, '2024-01-03 08:40:00', 'shipped', 12.00),
    (110, 5, '2024-01-03 08:40:00', 'shipped', 43.50),
    (104, 2, '2024-01-09 19:05:00', 'cancelled', NULL),
    (115, 6, '2024-02-26 12:00:00', 'shipped', 18.25),
    (103, NULL, '2024-02-29 21:30:00', NULL, 21.50),
    (109, 9, '2024-03-02 07:55:00', 'shipped', 0.00),
    (112, 2, '2024-04-14 16:20:00', 'shipped', 22.50),
    (105, 8, '2024-04-20 11:10:00', 'cancelled', NULL),
    (114, 4, '2024-12-30 13:45:00', 'shipped', 6.50),
    (106, 5, '2025-01-02 09:00:00', 'placed', 19.00),
    (111, 1, '2025-01-05 17:25:00', 'placed', NULL);

INSERT INTO order_items (id, order_id, product_id, quantity) VALUES
    (12, 107, 1, 1), (3, 107, 2, 1),
    (18, 102, 5, 1),
    (7, 113, 1, 1), (21, 113, 4, 1),
    (9, 101, 3, 1),
    (1, 110, 1, 2), (15, 110, 1, 1),
    (20, 104, 5, 1),
    (5, 115, 7, 1), (11, 115, 8, 1),
    (16, 103, 2, 1), (2, 103, 3, 1),
    (14, 109, 9, 1),
    (8, 112, 4, 1), (19, 112, 1, 1),
    (4, 105, 10, 3),
    (17, 114, 11, 1),
    (6, 106, 2, 2),
    (13, 111, 1, 1), (10, 111, 4, 2);
