-- SQLite cannot change a CHECK, so the table is made again. Foreign keys are off in a migration,
-- so nothing that refers to it is deleted. `played_at` is the time of day of its first deal.
CREATE TABLE new_games (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('casual', 'tournament', 'solo', 'open')),
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'done', 'set aside')),
    format INTEGER NOT NULL,
    snapshot TEXT,
    saved_at REAL NOT NULL,
    season INTEGER,
    name TEXT NOT NULL DEFAULT '',
    played_at REAL
);
-- For an earlier game, the time in its ID is near enough.
INSERT INTO new_games
SELECT *, '', (SELECT (games.id >> 22) / 1000.0 + 1420070400 FROM facts WHERE game_id = games.id)
FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_server ON games (server_id, kind);
CREATE INDEX games_unfinished ON games (status) WHERE status != 'done';

ALTER TABLE servers ADD COLUMN zone TEXT;

CREATE TABLE titles (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;
