-- Median salary of each department
--
-- Idea: number a department's n salaries in order, and keep the places from
-- n / 2 to n / 2 + 1. That is one row if n is odd, and two if it is even.
-- Doubling both sides avoids integer division, which differs between databases.
--
-- Cost: a sort within each department, so O(n log n).
--
-- Trap: rank or dense_rank, which can skip the middle number when salaries tie.
-- row_number orders tied rows arbitrarily, but they hold the same salary.

WITH numbered AS (
    SELECT
        department_id,
        salary,
        row_number() OVER (PARTITION BY department_id ORDER BY salary) AS place,
        count(*) OVER (PARTITION BY department_id) AS n
    FROM employees
    WHERE salary IS NOT NULL AND department_id IS NOT NULL
)
SELECT department_id, avg(salary) AS median_salary
FROM numbered
WHERE 2 * place BETWEEN n AND n + 2
GROUP BY department_id;
