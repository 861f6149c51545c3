-- The season in which a game was dealt. One that is in play goes on in the present season.
ALTER TABLE games ADD COLUMN season INTEGER;
UPDATE games SET season = (SELECT season FROM servers WHERE id = server_id)
WHERE status = 'open' AND EXISTS (SELECT 1 FROM facts WHERE game_id = games.id);

-- A person now has one name in a server, which nobody else has. Their all-time line holds their
-- latest. Of several who share one, all but the first get a number that is still free.
CREATE INDEX totals_by_user ON totals (user_id, server_id);

CREATE TEMP TABLE latest AS
SELECT server_id, user_id, name, min(scope) FROM totals GROUP BY server_id, user_id;

CREATE TEMP TABLE named (
    server_id INTEGER, user_id INTEGER, name TEXT, PRIMARY KEY (server_id, user_id)
);
INSERT INTO named
SELECT server_id, user_id, CASE WHEN place = 1 THEN name ELSE name || ' (' || (place - 1 + (
    SELECT max(1, coalesce(max(CAST(substr(other.name, length(own.name) + 3) AS INTEGER)), 1))
    FROM latest AS other
    WHERE other.server_id = own.server_id AND instr(lower(other.name), lower(own.name) || ' (') = 1
)) || ')' END
FROM (
    SELECT *, row_number() OVER (PARTITION BY server_id, lower(name) ORDER BY user_id) AS place
    FROM latest
) AS own;

UPDATE totals SET name = (
    SELECT name FROM named WHERE server_id = totals.server_id AND user_id = totals.user_id
);
DROP TABLE latest;
DROP TABLE named;
