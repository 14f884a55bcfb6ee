-- Large departments
--
-- Idea: WHERE filters rows before they are grouped, and HAVING filters the
-- groups. count(*) counts every row of a group, while avg skips the NULLs.
--
-- Cost: one hash join and one aggregation.
--
-- Trap: count(salary), or WHERE salary IS NOT NULL, loses people from the
-- headcount. Grouping by the name alone merges departments that share it.

SELECT d.name AS department, count(*) AS headcount, avg(e.salary) AS average_salary
FROM departments AS d
JOIN employees AS e ON e.department_id = d.id
GROUP BY d.id, d.name
HAVING count(*) >= 3;
