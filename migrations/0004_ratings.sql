-- Ratings begin here: earlier sets have no par. `weight` and `total` are those of engine/rating.py.
CREATE TABLE ratings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    sets INTEGER NOT NULL,
    weight REAL NOT NULL,
    total REAL NOT NULL,
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (server_id, rating DESC);

-- The part of a rating that comes from one opponent. Opponent 0 stands for computers.
CREATE TABLE opponents (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    weight REAL NOT NULL,
    total REAL NOT NULL,
    PRIMARY KEY (server_id, user_id, opponent_id)
) WITHOUT ROWID;
CREATE INDEX opponents_by_opponent ON opponents (opponent_id);

-- A person's rating after each of their rated sets.
CREATE TABLE past_ratings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    sets INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    made_at REAL NOT NULL,
    PRIMARY KEY (user_id, server_id, sets)
) WITHOUT ROWID;
