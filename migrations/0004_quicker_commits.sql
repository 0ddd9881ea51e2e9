-- A commit writes only under the table's row, which it has just locked. Checking that again for each part, entry and
-- receipt was a good share of its cost, so a trigger does what the cascades did.
ALTER TABLE parts DROP CONSTRAINT parts_table_id_fkey;
ALTER TABLE log DROP CONSTRAINT log_table_id_fkey;
ALTER TABLE receipts DROP CONSTRAINT receipts_table_id_fkey;

CREATE OR REPLACE FUNCTION clear_table() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM parts WHERE table_id = OLD.id;
    DELETE FROM log WHERE table_id = OLD.id;
    DELETE FROM receipts WHERE table_id = OLD.id;
    RETURN NULL;
END
$$;
CREATE TRIGGER clear_table AFTER DELETE ON tables FOR EACH ROW EXECUTE FUNCTION clear_table();

-- A character fits in its row uncompressed, and a rewritten row has room on its own page, which spares the index.
ALTER TABLE parts SET (toast_tuple_target = 8160, fillfactor = 70);
ALTER TABLE tables SET (fillfactor = 50);
