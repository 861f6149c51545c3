-- Each kind of play now has a state of its own. A snapshot that is damaged stays as it is, and its
-- game is set aside when it is read, as before.

-- The kinds get their plain names. SQLite cannot drop a CHECK, so the table is made again.
CREATE TABLE new_games (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'done', 'set aside')),
    format INTEGER NOT NULL,
    snapshot TEXT,
    saved_at REAL NOT NULL,
    season INTEGER,
    name TEXT NOT NULL DEFAULT '',
    played_at REAL,
    behind REAL
);
INSERT INTO new_games SELECT * FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_server ON games (server_id, kind);
CREATE INDEX games_unfinished ON games (status) WHERE status != 'done';
UPDATE games SET kind = 'exercise' WHERE kind = 'tournament';
UPDATE games SET kind = 'card_night' WHERE kind = 'open';
UPDATE games SET format = 3 WHERE format = 2;

-- A casual game was only its table.
UPDATE games SET snapshot = (
    SELECT json_object(
        'host', json_extract(snapshot, '$.host'),
        'level', json_extract(snapshot, '$.level'),
        'barred', json(coalesce(json_extract(snapshot, '$.barred'), '[]'))
    )
    FROM tables WHERE game_id = games.id AND json_valid(snapshot)
) WHERE kind = 'casual';

-- A card night was an exercise with its own fields in `open_play`.
UPDATE games SET snapshot = json_set(
    json_extract(snapshot, '$.open_play'),
    '$.name', json_extract(snapshot, '$.open_play.options.name'),
    '$.options.games', json_extract(snapshot, '$.options.games'),
    '$.options.table_size', json_extract(snapshot, '$.options.table_size'),
    '$.hosts', json_extract(snapshot, '$.trainers'),
    '$.entrants', json_extract(snapshot, '$.entrants'),
    '$.seed', json_extract(snapshot, '$.seed'),
    '$.touched', json_extract(snapshot, '$.touched'),
    '$.phase', json_extract(snapshot, '$.phase'),
    '$.game', json_extract(snapshot, '$.game'),
    '$.warned', json(json_type(snapshot, '$.warned'))
) WHERE kind = 'card_night' AND json_valid(snapshot);

-- Release 1.0, whose tables lack `unattended_sets`, did not mark a latecomer who had read their
-- sheet as ready.
UPDATE tables SET snapshot = json_set(snapshot, '$.waiting', (
    SELECT json_group_array(
        json_set(seat.value, '$.ready', json(coalesce(json_type(entrant.value, '$.briefed'), 'true')))
    )
    FROM json_each(tables.snapshot, '$.waiting') AS seat
    JOIN games ON games.id = tables.game_id
    JOIN json_each(games.snapshot, '$.entrants') AS entrant
        ON json_extract(entrant.value, '$.player.number') = json_extract(seat.value, '$.player.number')
)) WHERE CASE WHEN json_valid(snapshot) THEN
    json_array_length(snapshot, '$.waiting') AND json_type(snapshot, '$.unattended_sets') IS NULL
    AND (SELECT json_valid(snapshot) FROM games WHERE id = game_id)
END;

-- A table's `mode` becomes the values that it stood for.
UPDATE tables SET snapshot = json_patch(
    json_remove(snapshot, '$.mode', '$.host', '$.level', '$.barred'),
    CASE json_extract(snapshot, '$.mode')
        WHEN 'casual' THEN '{"rated":true,"keeps_seats":true,"pauses_unattended":true}'
        WHEN 'open' THEN '{"rated":true}'
        WHEN 'practice' THEN '{"counts":false}'
        ELSE json_object('referee', json_extract(snapshot, '$.mode'))
    END
) WHERE json_valid(snapshot);

-- Release 1.0 gave a set to every winner who was there at its end.
UPDATE facts SET data = json_set(data, '$.earned_by', (
    SELECT json_group_array(value) FROM json_each(data, '$.winners')
    WHERE value IN (SELECT value FROM json_each(data, '$.present'))
)) WHERE kind = 'SetEnded' AND CASE WHEN json_valid(data) THEN json_extract(data, '$.earned_by') IS NULL END;

-- Panels give the bell's warning, so it is no longer posted.
DELETE FROM outbox WHERE kind = 'BellWarned';
UPDATE outbox SET kind = 'NightEnded' WHERE kind = 'TournamentEnded';

-- Two fields get plain names. No user's text can match, since a quote in it has a backslash.
UPDATE tables SET snapshot = replace(snapshot, '"moment":', '"version":');
UPDATE outbox SET data = replace(data, '"moment":', '"version":');
UPDATE rooms SET data = replace(data, '"on_trust":', '"writable":');
