-- The channel that a server's managers chose for the day's message.
CREATE TABLE daily_channels (
    server_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL
);

-- A server has at most one deal for a date, whatever becomes of its time zone.
CREATE TABLE days (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    date TEXT NOT NULL,
    game_id INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (server_id, date)
) WITHOUT ROWID;

-- A line begins with a person's first card. `game_id` is their try. It is `final` once the try or
-- the day has ended.
CREATE TABLE daily_results (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    date TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    rounds INTEGER NOT NULL,
    final INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, date)
) WITHOUT ROWID;
CREATE INDEX daily_results_in_order ON daily_results (server_id, date, final, rounds DESC);

-- An event is a card night or a day. Once it has ended, each person's points are a multiple of
-- its `worth`.
CREATE TABLE events (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    date TEXT NOT NULL,
    worth INTEGER NOT NULL DEFAULT 0,
    has_title INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX events_in_order ON events (server_id, date);

-- All that an event gave a person, so that it can be taken back. Whoever was not ranked has no
-- `rank`. If it was taken back, `void` is the `number` of a row below.
CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    rank INTEGER,
    score REAL,
    points INTEGER NOT NULL DEFAULT 0,
    title INTEGER NOT NULL DEFAULT 0,
    sets INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,
    sets_played INTEGER NOT NULL DEFAULT 0,
    rated_sets INTEGER NOT NULL DEFAULT 0,
    weight REAL NOT NULL DEFAULT 0,
    above_par REAL NOT NULL DEFAULT 0,
    void INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id);

-- The moderator who voided some results. It is a table of its own so that they can be erased.
CREATE TABLE voids (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE league (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    champion INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, server_id, season)
) WITHOUT ROWID;
CREATE INDEX league_in_order ON league (server_id, season, points DESC);

-- Only a monthly season has an end. The channel is where its podium goes.
ALTER TABLE servers ADD COLUMN season_ends REAL;
ALTER TABLE servers ADD COLUMN season_channel INTEGER;
ALTER TABLE servers ADD COLUMN champion_role INTEGER;

-- The bot cannot list a role's members, so it notes whom it gave one.
CREATE TABLE role_holders (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id, role_id)
) WITHOUT ROWID;

-- A ban is kept as a hash, so that it outlasts an erasure. Standings leave out `hidden_players`.
CREATE TABLE bans (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (server_id, hash)
) WITHOUT ROWID;

CREATE TABLE hidden_players (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;
