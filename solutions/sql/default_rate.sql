-- Default rate by grade
--
-- Idea: a rate is the average of ones and zeros. Score a default 1, a repaid
-- loan 0 and an open loan NULL, which count and avg both skip. The average of
-- nothing is NULL, so there is no division by zero to guard against.
--
-- Cost: one scan, and one running state per grade.
--
-- Trap: WHERE status <> 'open' gives the right rates, but loses the grades that
-- have only open loans.

SELECT grade, count(defaulted) AS closed_loans, avg(defaulted) AS default_rate
FROM (
    SELECT
        grade,
        CASE status WHEN 'defaulted' THEN 1.0 WHEN 'repaid' THEN 0.0 END
            AS defaulted
    FROM loans
) AS outcomes
GROUP BY grade;
