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

-- What each person got from each event, and below that the sums for a season.
CREATE TABLE league_points (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX league_points_by_game ON league_points (game_id);

CREATE TABLE league (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, season)
) WITHOUT ROWID;
CREATE INDEX league_in_order ON league (server_id, season, points DESC);
