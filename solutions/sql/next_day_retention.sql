-- Next-day retention
--
-- Idea: outer-join each user to their events of the next day. Distinct ids on
-- the left are the sign-ups, and those on the right are the retained.
--
-- Cost: one hash join, on the user and the date, and one GROUP BY.
--
-- Trap: the date's condition belongs in ON. In WHERE it removes the users who
-- did not come back, and every retention becomes 1. Where "/" divides whole
-- numbers, as in PostgreSQL, multiply by 1.0 first.

SELECT
    CAST(u.signed_up_at AS DATE) AS day,
    count(DISTINCT u.id) AS signups,
    count(DISTINCT e.user_id) / count(DISTINCT u.id) AS retention
FROM users AS u
LEFT JOIN events AS e
    ON e.user_id = u.id
    AND CAST(e.occurred_at AS DATE) = CAST(u.signed_up_at AS DATE) + 1
GROUP BY day;
