-- Marks the file as Kwikslag's: "KWIK" in ASCII.
PRAGMA application_id = 1264011595;

-- The game clock's reading at the last clean stop.
CREATE TABLE clock (stopped_at REAL NOT NULL);
INSERT INTO clock VALUES (0);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    sheet INTEGER NOT NULL DEFAULT 1,
    season INTEGER NOT NULL DEFAULT 1,
    language TEXT,
    removed_at REAL
);

-- A game stays 'open' until its last message is out. A casual game is just its table 0, so it has
-- no snapshot here; a tournament's snapshot leaves out its tables, so a card rewrites one row.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('casual', 'tournament', 'solo')),
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'done', 'set aside')),
    format INTEGER NOT NULL,
    snapshot TEXT,
    saved_at REAL NOT NULL
);
CREATE INDEX games_by_server ON games (server_id, kind);
CREATE INDEX games_unfinished ON games (status) WHERE status != 'done';

CREATE TABLE tables (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    saved_at REAL NOT NULL,
    PRIMARY KEY (game_id, number)
);

-- Which snapshots name a person, so that they can be erased.
CREATE TABLE appearances (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX appearances_by_game ON appearances (game_id);

-- The append-only log. Players appear by their number in the game, never by name or ID.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX facts_by_game ON facts (game_id, kind);

-- scope is 'all', 'season N' or 'tournament ID'.
CREATE TABLE totals (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    scope TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    sets INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    sets_played INTEGER NOT NULL,
    PRIMARY KEY (server_id, scope, user_id)
) WITHOUT ROWID;
CREATE INDEX totals_in_order ON totals (server_id, scope, sets DESC, rounds DESC);

-- News that is committed but not yet known to be posted.
CREATE TABLE outbox (
    id TEXT NOT NULL UNIQUE,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    made_at REAL NOT NULL
);

-- The channels, threads and messages that a game has on Discord.
CREATE TABLE rooms (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game_id, name)
);
