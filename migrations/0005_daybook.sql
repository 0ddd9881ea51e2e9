-- A commit is one line of the daybook, whatever it changes. Lines are posted to `parts` and `log` later, many at once.
-- Until then they are the only copy: read them too, and post them before migrating either table.
CREATE TABLE daybook (
    table_id uuid NOT NULL,
    version bigint NOT NULL,
    format smallint NOT NULL,
    session integer NOT NULL,
    part_names text[] NOT NULL,
    part_ids bigint[] NOT NULL,
    -- JSON, or NULL for a part that is removed.
    part_values text[] NOT NULL,
    entry_ids bigint[] NOT NULL,
    entry_audiences bigint[] NOT NULL,
    entry_records text[] NOT NULL,
    PRIMARY KEY (table_id, version)
-- Shortening the file would lock every commit out meanwhile.
) WITH (toast_tuple_target = 8160, vacuum_truncate = false);

-- These change all the time and are only read by key, so fresh statistics would cost much and decide nothing.
ALTER TABLE daybook SET (autovacuum_analyze_scale_factor = 100);
ALTER TABLE parts SET (autovacuum_analyze_scale_factor = 2);

-- A server from before the daybook would miss its lines. If one is still running, this makes its statements fail.
ALTER TABLE parts RENAME COLUMN version TO written;

CREATE VIEW unposted_parts AS
SELECT table_id, part.name, part.id, format, part.value, version AS written
FROM daybook, unnest(part_names, part_ids, part_values) AS part (name, id, value);

-- A commit that strikes an entry is posted at once, so none of these is struck.
CREATE VIEW unposted_log AS
SELECT table_id, entry.id, entry.audience, false AS struck, format, entry.record, session
FROM daybook, unnest(entry_ids, entry_audiences, entry_records) AS entry (id, audience, record);

-- Posts a table's lines, and then strikes or restores those entries.
CREATE OR REPLACE FUNCTION post_daybook(posted uuid, striking bigint[] = '{}', restoring bigint[] = '{}')
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    present bigint;
BEGIN
    -- This keeps out commits, other postings and deletion.
    SELECT version INTO present FROM tables WHERE id = posted FOR NO KEY UPDATE;

    WITH latest AS (
        SELECT DISTINCT ON (id, name) * FROM unposted_parts WHERE table_id = posted ORDER BY id, name, written DESC
    ), removed AS (
        -- Each row is looked up by itself. Given a join, the planner may choose to read all of the table's parts.
        DELETE FROM parts WHERE ctid = ANY(ARRAY(
            SELECT (SELECT ctid FROM parts WHERE table_id = posted AND name = latest.name AND id = latest.id)
            FROM latest WHERE value IS NULL
        ))
    )
    INSERT INTO parts SELECT posted, name, id, format, value::json, written FROM latest WHERE value IS NOT NULL
    ON CONFLICT (table_id, name, id)
    DO UPDATE SET format = excluded.format, value = excluded.value, written = excluded.written;

    INSERT INTO log SELECT posted, id, audience, struck, format, record::json, session
    FROM unposted_log WHERE table_id = posted;
    DELETE FROM daybook WHERE table_id = posted;

    IF striking || restoring <> '{}' THEN
        UPDATE log SET struck = (id = ANY(striking)), restruck = present
        WHERE table_id = posted AND id = ANY(striking || restoring);
    END IF;
END
$$;

-- The last foreign key made every commit queue a check of it.
ALTER TABLE presence DROP CONSTRAINT presence_table_id_fkey;

CREATE OR REPLACE FUNCTION clear_table() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM daybook WHERE table_id = OLD.id;
    DELETE FROM parts WHERE table_id = OLD.id;
    DELETE FROM log WHERE table_id = OLD.id;
    DELETE FROM receipts WHERE table_id = OLD.id;
    DELETE FROM presence WHERE table_id = OLD.id;
    RETURN NULL;
END
$$;
