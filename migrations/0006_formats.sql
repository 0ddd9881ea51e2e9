-- The format of all of a table's parts. After migrating, the server upgrades each table whose format is behind its own.
ALTER TABLE tables ADD COLUMN parts_format smallint NOT NULL DEFAULT 1;
