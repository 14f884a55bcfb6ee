-- Month-on-month growth of revenue
--
-- Idea: make one row per month, and join each to the row dated a month before.
-- Where there is none, the outer join supplies a NULL, and so does nullif where
-- its revenue is 0.
--
-- Cost: one grouping of the orders. The join has only a row per month.
--
-- Trap: lag gives the previous row, which after a gap is not the previous
-- month. If you use it, check the lagged month as well.

WITH monthly AS (
    SELECT CAST(date_trunc('month', ordered_at) AS DATE) AS month, sum(amount) AS revenue
    FROM orders
    WHERE amount IS NOT NULL
    GROUP BY 1
)
SELECT m.month, m.revenue, (m.revenue - p.revenue) / nullif(p.revenue, 0) AS growth
FROM monthly AS m
LEFT JOIN monthly AS p ON p.month = m.month - INTERVAL 1 MONTH
ORDER BY m.month;
