-- With these, no command reads history that it does not show.
CREATE INDEX games_by_deal ON games (server_id, kind, played_at) WHERE played_at IS NOT NULL;
CREATE INDEX games_by_channel ON games (channel_id) WHERE played_at IS NOT NULL;
CREATE INDEX totals_by_name ON totals (server_id, name COLLATE NOCASE);

-- The few figures of a finished exercise's log that the summary of all exercises shows.
CREATE TABLE exercise_counts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    data TEXT NOT NULL
);
