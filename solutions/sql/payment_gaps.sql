-- Days between payments
--
-- Idea: lag reads the row before, within the loan and in order of time. It
-- gives NULL for the first row. One date minus another is a number of days.
--
-- Cost: O(n log n) for the window's sort. A self-join on all earlier payments
-- is quadratic in a loan's payments.
--
-- Trap: subtracting timestamps counts spans of 24 hours, not calendar days. So
-- subtract dates, but still sort by the full timestamp.

SELECT
    id,
    loan_id,
    CAST(paid_at AS DATE) - lag(CAST(paid_at AS DATE)) OVER (
        PARTITION BY loan_id ORDER BY paid_at, id
    ) AS gap_days
FROM payments
WHERE loan_id IS NOT NULL;
