-- Customers who never ordered
--
-- Idea: this is an anti-join. Keep each customer for whom the search for an
-- order finds nothing.
--
-- Cost: one hash join, so about one pass over each table.
--
-- Trap: id NOT IN (SELECT customer_id FROM orders). One guest order puts a
-- NULL in that list, "id <> NULL" is unknown, and then no row is kept at all.

SELECT c.id, c.name
FROM customers AS c
WHERE NOT EXISTS (SELECT 1 FROM orders AS o WHERE o.customer_id = c.id);
