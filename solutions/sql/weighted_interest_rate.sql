-- Weighted interest rate by month
--
-- Idea: a weighted average is sum(weight * value) / sum(weight), with both sums
-- over the same rows.
--
-- Cost: one scan, then a sort of the months.
--
-- Trap: a NULL rate drops out of the numerator by itself, but its principal
-- stays in a plain sum(principal). The loan then counts as if it were free.

SELECT
    CAST(date_trunc('month', issued_on) AS DATE) AS month,
    sum(principal * interest_rate)
        / sum(CASE WHEN interest_rate IS NOT NULL THEN principal END)
        AS weighted_rate
FROM loans
GROUP BY month
ORDER BY month;
