-- The sheet that each person last read or played by. An exercise seats them where it is taught.
CREATE TABLE known_sheets (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    sheet TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;

-- Earlier games tell who has played by which sheet, and a later game replaces an earlier one.
-- A revealed exercise does not count. A damaged snapshot is skipped.
INSERT OR REPLACE INTO known_sheets
SELECT games.server_id, json_extract(seat.value, '$.player.user'), json_extract(seat.value, '$.sheet')
FROM games
JOIN tables ON tables.game_id = games.id
JOIN json_each(CASE WHEN json_valid(tables.snapshot) THEN tables.snapshot ELSE '{}' END, '$.seats')
    AS seat
WHERE games.played_at IS NOT NULL
    AND games.status != 'set aside'
    AND instr(coalesce(games.snapshot, ''), '"revealed":true') = 0
    AND json_extract(seat.value, '$.player.user') IS NOT NULL
    AND json_extract(seat.value, '$.sheet') IS NOT NULL
ORDER BY games.id;
