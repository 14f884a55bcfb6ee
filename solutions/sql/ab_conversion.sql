-- Conversion in an A/B test
--
-- Idea: the unit of the experiment is the user. Outer-join each assignment to
-- the purchases in its own window, and count distinct users on both sides.
--
-- Cost: one hash join on the user, and one GROUP BY.
--
-- Trap: the join repeats a user for each purchase, which inflates a plain
-- count. A condition on the event in WHERE drops those who bought nothing.

SELECT
    a.experiment,
    a.variant,
    count(DISTINCT a.user_id) AS assigned,
    count(DISTINCT e.user_id) / count(DISTINCT a.user_id) AS conversion
FROM experiment_assignments AS a
LEFT JOIN events AS e
    ON e.user_id = a.user_id
    AND e.name = 'purchase'
    AND e.occurred_at >= a.assigned_at
    AND e.occurred_at < a.assigned_at + INTERVAL 7 DAY
GROUP BY a.experiment, a.variant;
