-- A company. Names repeat, among departments as well as among people.

CREATE TABLE departments (
    id   INTEGER PRIMARY KEY,
    name VARCHAR NOT NULL
);

CREATE TABLE employees (
    id            INTEGER PRIMARY KEY,
    name          VARCHAR NOT NULL,
    department_id INTEGER REFERENCES departments (id),  -- NULL: not assigned
    manager_id    INTEGER REFERENCES employees (id),    -- NULL: reports to nobody
    salary        INTEGER,                              -- NULL: not known
    hired_on      DATE NOT NULL,
    bonus         DECIMAL(10, 2) CHECK (bonus >= 0)     -- NULL: gets none
);
