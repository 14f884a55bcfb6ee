"""Tasks on the store: a reference, other right queries, and edits that make it wrong."""

from typing import NamedTuple


class Task(NamedTuple):
    reference: str
    right: list[str]
    wrong: list[tuple[str, str]]  # what to replace in the reference, and by what

    def wrong_queries(self):
        assert all(old in self.reference for old, _ in self.wrong)
        return [self.reference.replace(old, new) for old, new in self.wrong]


TASKS = {
    "selective": Task(
        "SELECT Name FROM Customer WHERE Country = 'Norway' AND Age >= 40",
        ["select name from customer where age > 39 and country like 'Norway'"],
        [(">= 40", ">= 20"), (" AND ", " OR "), ("Country = 'Norway' AND", ""), (">=", "<")],
    ),
    "bounds": Task(
        "SELECT TrackId FROM Track WHERE Seconds BETWEEN 200 AND 300 AND GenreId <> 1",
        ["SELECT TrackId FROM Track WHERE Seconds > 199 AND Seconds < 301 AND NOT GenreId = 1"],
        [("300", "310"), ("200", "190"), ("<> 1", "IS DISTINCT FROM 1")],
    ),
    "having": Task(
        """SELECT c.Name FROM Customer c JOIN "Order" o ON o.CustomerId = c.CustomerId
        WHERE Status = 'paid' GROUP BY c.CustomerId, c.Name HAVING count(*) > 20""",
        [
            """SELECT Name FROM Customer c WHERE 21 <=
            (SELECT count(*) FROM "Order" WHERE CustomerId = c.CustomerId AND Status = 'paid')""",
            """-- dialect: mysql
            SELECT c.Name FROM Customer c JOIN `Order` o USING (CustomerId)
            WHERE Status = 'PAID' GROUP BY c.CustomerId HAVING count(*) > 20""",
        ],
        [("> 20", ">= 20"), ("> 20", "> 21"), ("WHERE Status = 'paid'", ""), ("> 20", "> 0")],
    ),
    "filtered_total": Task(
        """WITH spent AS (
            SELECT CustomerId, sum(Total) AS amount FROM "Order"
            WHERE year("Placed At") = 2023 GROUP BY CustomerId)
        SELECT Name, amount FROM spent JOIN Customer USING (CustomerId) WHERE amount > 60
        ORDER BY amount DESC""",
        [
            """-- dialect: sqlite
            SELECT c.Name, sum([Unit Price] * Quantity) AS s FROM Customer c
            JOIN [Order] o ON o.CustomerId = c.CustomerId
            JOIN [Order Line] l ON l.OrderId = o.OrderId
            WHERE strftime('%Y', [Placed At]) = '2023' GROUP BY c.CustomerId, c.Name
            HAVING s > 60 ORDER BY s DESC"""
        ],
        [("> 60", "> 50"), ("> 60", "> 70"), ("= 2023", ">= 2023")],
    ),
    "top": Task(
        """SELECT g.Name, count(*) AS sold FROM "Order Line" JOIN Track USING (TrackId)
        JOIN Genre g USING (GenreId) GROUP BY g.Name ORDER BY sold DESC LIMIT 3""",
        [
            """SELECT g.Name, count(*) FROM Genre g, Track t, "Order Line" l
            WHERE g.GenreId = t.GenreId AND t.TrackId = l.TrackId
            GROUP BY 1 ORDER BY 2 DESC, 1 DESC LIMIT 3"""
        ],
        [("LIMIT 3", ""), ("count(*)", "sum(Quantity)"), ("count(*)", "count(DISTINCT TrackId)")],
    ),
    "outer_join": Task(
        """SELECT c.CustomerId, count(o.OrderId) FROM Customer c
        LEFT JOIN "Order" o ON o.CustomerId = c.CustomerId AND o.Status = 'void' GROUP BY 1""",
        [],
        [("LEFT ", ""), (" AND ", " WHERE "), ("count(o.OrderId)", "count(*)")],
    ),
    "anti_join": Task(
        """SELECT Name FROM Staff s
        WHERE NOT EXISTS (SELECT 1 FROM Customer c WHERE c.RepId = s.StaffId AND Age < 19)""",
        [],
        [
            ("NOT ", ""),
            (" AND Age < 19", ""),
            ("< 19", "<= 19"),
        ],
    ),
    "not_in": Task(
        "SELECT Name FROM Genre WHERE GenreId NOT IN (SELECT GenreId FROM Track WHERE GenreId > 0)",
        ["SELECT Name FROM Genre ANTI JOIN Track USING (GenreId)"],
        [(" WHERE GenreId > 0", ""), ("NOT ", "")],
    ),
    "both": Task(
        """SELECT Name FROM Customer WHERE
        CustomerId IN (SELECT CustomerId FROM "Order" WHERE Status = 'void' AND Total > 10) AND
        CustomerId IN (SELECT CustomerId FROM "Order" JOIN Refund USING (OrderId))""",
        [],
        [(") AND", ") OR"), (" AND Total > 10", ""), ("Status = 'void' AND", "")],
    ),
    "self_join": Task(
        """SELECT e.Name, b.City FROM Staff e JOIN Staff m ON m.StaffId = e.ReportsTo
        JOIN Branch b ON b.BranchId = e.BranchId WHERE e.Salary > m.Salary""",
        [],
        [(" > ", " < "), ("= e.BranchId", "= m.BranchId")],
    ),
    "composite": Task(
        """SELECT r."Group", sum(l.Quantity) FROM Refund r
        JOIN "Order Line" l ON l.OrderId = r.OrderId AND l.Line = r.Line GROUP BY 1""",
        [],
        [(" AND l.Line = r.Line", ""), ("sum(", "count(")],
    ),
    "window": Task(
        """SELECT GenreId, Title FROM (
            SELECT *, rank() OVER (PARTITION BY GenreId ORDER BY Seconds DESC) AS place FROM Track)
        WHERE place <= 2""",
        [],
        [
            ("<= 2", "< 2"),
            ("<= 2", "<= 3"),
            ("rank()", "row_number()"),
            ("PARTITION BY GenreId", ""),
        ],
    ),
    "scalar": Task(
        """SELECT count(DISTINCT CustomerId) FROM "Order"
        WHERE "Placed At" >= '2024-02-01' AND "Placed At" < '2024-03-01' AND Status = 'open'""",
        [],
        [("03-01", "03-09"), ("= 'open'", "<> 'paid'")],
    ),
    "above_average": Task(
        "SELECT Title FROM Track t WHERE Seconds > "
        "(SELECT avg(Seconds) FROM Track WHERE GenreId = t.GenreId)",
        [],
        [(" WHERE GenreId = t.GenreId", ""), ("avg", "min")],
    ),
    "intersect": Task(
        """SELECT CustomerId FROM "Order" WHERE Status = 'void'
        INTERSECT SELECT CustomerId FROM "Order" WHERE Total > 18""",
        [],
        [("INTERSECT", "UNION"), ("INTERSECT", "EXCEPT"), ("> 18", "> 1")],
    ),
    "bands": Task(
        """SELECT CASE WHEN Age < 30 THEN 'young' WHEN Age <= 64 THEN 'adult' ELSE 'other' END,
        count(*) FROM Customer WHERE Country = 'India' OR Country = 'Iceland' GROUP BY 1""",
        [],
        [("< 30", "< 35"), (" OR Country = 'Iceland'", ""), ("count(*)", "count(Age)")],
    ),
    "recursive": Task(
        """WITH RECURSIVE team AS (
            SELECT StaffId, 0 AS depth FROM Staff WHERE StaffId = 1 UNION ALL
            SELECT s.StaffId, depth + 1 FROM Staff s JOIN team t ON s.ReportsTo = t.StaffId)
        SELECT StaffId, depth FROM team""",
        [],
        [("depth + 1", "1"), ("= 1 ", "= 2 ")],
    ),
}
