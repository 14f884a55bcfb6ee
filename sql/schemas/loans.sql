-- A lender. Names repeat, and ids say nothing about time.

CREATE TABLE borrowers (
    id   INTEGER PRIMARY KEY,
    name VARCHAR NOT NULL
);

-- The status is set by hand, so it need not agree with the payments.
CREATE TABLE loans (
    id            INTEGER PRIMARY KEY,
    borrower_id   INTEGER NOT NULL REFERENCES borrowers (id),
    principal     DECIMAL(10, 2) NOT NULL CHECK (principal > 0),  -- the sum lent
    interest_rate DECIMAL(4, 2) CHECK (interest_rate >= 0),  -- percent; NULL: not known
    grade         VARCHAR CHECK (grade IN ('A', 'B', 'C')),  -- of risk; NULL: not graded
    status        VARCHAR NOT NULL CHECK (status IN ('open', 'repaid', 'defaulted')),
    issued_on     DATE NOT NULL,
    reviewed_on   DATE  -- the last review; NULL: never reviewed
);

-- Money received. Two payments may be alike in everything but their ids.
CREATE TABLE payments (
    id      INTEGER PRIMARY KEY,
    loan_id INTEGER REFERENCES loans (id),  -- NULL: not yet matched to a loan
    amount  DECIMAL(10, 2) NOT NULL CHECK (amount > 0),
    paid_at TIMESTAMP NOT NULL,
    due_on  DATE  -- NULL: an extra payment, outside the schedule
);
