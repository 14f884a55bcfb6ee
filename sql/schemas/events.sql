-- A shopping app's log. Times are in one time zone, and in whole seconds.

CREATE TABLE users (
    id           INTEGER PRIMARY KEY CHECK (id > 0),
    signed_up_at TIMESTAMP NOT NULL CHECK (signed_up_at = date_trunc('second', signed_up_at))
);

-- Events arrive late, and sometimes twice, so an id says nothing about time. An event can be older
-- than its user's sign-up: a visitor's history is attached to the account that they open.
CREATE TABLE events (
    id          INTEGER PRIMARY KEY,
    user_id     INTEGER REFERENCES users (id),  -- NULL: an anonymous visitor
    name        VARCHAR NOT NULL CHECK (name IN ('login', 'view', 'cart', 'purchase')),
    platform    VARCHAR NOT NULL CHECK (platform IN ('web', 'ios', 'android')),
    occurred_at TIMESTAMP NOT NULL CHECK (occurred_at = date_trunc('second', occurred_at))
);

-- A user can be in several experiments, but in only one variant of each.
CREATE TABLE experiment_assignments (
    experiment  VARCHAR NOT NULL,
    user_id     INTEGER NOT NULL REFERENCES users (id),
    variant     VARCHAR NOT NULL,
    assigned_at TIMESTAMP NOT NULL CHECK (assigned_at = date_trunc('second', assigned_at)),
    PRIMARY KEY (experiment, user_id)
);
