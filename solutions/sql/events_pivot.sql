-- Events by platform, side by side
--
-- Idea: a pivot is a GROUP BY with one conditional aggregate per column. The
-- outer join keeps users with no events. DuckDB has a shorthand:
--   PIVOT joined ON platform IN ('web', 'ios', 'android')
--   USING count(*) GROUP BY user_id
--
-- Cost: one join and one pass, however many columns there are.
--
-- Trap: count counts whatever is not NULL, so ELSE 0 makes it count every row.
-- With sum it is the reverse: without ELSE 0, no match gives NULL.

SELECT
    u.id AS user_id,
    count(CASE WHEN e.platform = 'web' THEN 1 END) AS web,
    count(CASE WHEN e.platform = 'ios' THEN 1 END) AS ios,
    count(CASE WHEN e.platform = 'android' THEN 1 END) AS android
FROM users AS u
LEFT JOIN events AS e ON e.user_id = u.id
GROUP BY u.id;
