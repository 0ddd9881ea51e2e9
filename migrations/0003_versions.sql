-- The table's version when a part was last written, and when an entry was last struck through or restored.
-- A server that is behind reads only what is newer than its own copy.
ALTER TABLE parts ADD COLUMN version bigint NOT NULL DEFAULT 0;
ALTER TABLE log ADD COLUMN restruck bigint;
CREATE INDEX log_restruck ON log (table_id, restruck) WHERE restruck IS NOT NULL;
