-- Each game has a clock of its own. Its reading is the latest `saved_at` of the game and its tables,
-- and `behind` is how far that was behind the time of day. For earlier games this is not known.
ALTER TABLE games ADD COLUMN behind REAL;

-- The games in progress go on from where the shared clock stood.
UPDATE games SET saved_at = (
    SELECT max(max(running.saved_at, coalesce(tables.saved_at, 0), stopped_at))
    FROM clock, games AS running LEFT JOIN tables ON tables.game_id = running.id
    WHERE running.status = 'open'
) WHERE status = 'open';
DROP TABLE clock;
