-- The game session that each entry belongs to, for recaps. It has no index: a recap is rare, and a commit isn't.
ALTER TABLE log ADD COLUMN session integer NOT NULL DEFAULT 1;

-- A player's talk is titled with their name, and always has a line, so it can't pass for a session's start.
UPDATE log SET session = counted.session
FROM (
    SELECT table_id, id, count(*) FILTER (
        WHERE record::text ~ '"title":"Session [0-9]+ begins","verdict":null,"lines":\[\]'
    ) OVER (PARTITION BY table_id ORDER BY id) AS session
    FROM log
) AS counted
WHERE (log.table_id, log.id) = (counted.table_id, counted.id) AND counted.session > 1;
