-- Every key starts with the table's id, so that the database can be sharded by it.
-- `format` is the version of the JSON beside it. Times named `_ms` are by the server's clock.

CREATE TABLE tables (
    id uuid PRIMARY KEY,
    rules text NOT NULL,
    code text NOT NULL UNIQUE,
    version bigint NOT NULL DEFAULT 0,
    last_seen_ms bigint NOT NULL,
    sample boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE parts (
    table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
    name text NOT NULL,
    id bigint NOT NULL,
    format smallint NOT NULL,
    value json NOT NULL,
    PRIMARY KEY (table_id, name, id)
);

CREATE TABLE log (
    table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
    id bigint NOT NULL,
    -- 0 is everyone, -1 the GM alone, and anything else a seat and the GM.
    audience bigint NOT NULL,
    struck boolean NOT NULL DEFAULT false,
    format smallint NOT NULL,
    record json NOT NULL,
    PRIMARY KEY (table_id, id)
);

-- What became of each command, so that a retry gets the same answer.
CREATE TABLE receipts (
    table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
    id uuid NOT NULL,
    format smallint NOT NULL,
    receipt json NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (table_id, id)
);

-- Who is connected to which server. Each server renews its own rows.
CREATE UNLOGGED TABLE presence (
    table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
    server uuid NOT NULL,
    viewers json NOT NULL,
    renewed_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (table_id, server)
);
