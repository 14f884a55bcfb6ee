-- Running revenue within each month
--
-- Idea: a sum over a window keeps every row. PARTITION BY says where the sum
-- restarts, and ORDER BY what "so far" means.
--
-- Cost: a sort within each month, O(n log n). A self-join would be quadratic.
--
-- Trap: ordering by the time alone. The default frame is RANGE, which adds in
-- all the rows that tie with this one; ROWS would take them in no fixed order.
-- With the id as a tie-break there are no ties, and the two frames agree.

SELECT
    id,
    amount,
    sum(amount) OVER (
        PARTITION BY date_trunc('month', ordered_at)
        ORDER BY ordered_at, id
    ) AS running_revenue
FROM orders
WHERE amount IS NOT NULL;
