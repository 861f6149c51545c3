-- With these, no command reads history that it does not show.
CREATE INDEX games_by_deal ON games (server_id, kind, played_at) WHERE played_at IS NOT NULL;
CREATE INDEX games_by_channel ON games (channel_id) WHERE played_at IS NOT NULL;
CREATE INDEX totals_by_name ON totals (server_id, name COLLATE NOCASE);

-- The few figures of a finished exercise's log that the summary of all exercises shows.
CREATE TABLE exercise_counts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    data TEXT NOT NULL
);

-- A table's `rated` becomes `public_rules`, since a casual table is no longer rated.
UPDATE tables SET snapshot = replace(snapshot, '"rated":true', '"public_rules":true');

-- A rating becomes a plain average, with the same number and about the same inertia as before.
DROP TABLE opponents;
UPDATE ratings SET weight = round(weight * 10 / 12, 1);
UPDATE ratings SET total = round((rating - 1000) * (10 + weight) / 300, 2);

-- For a person's last results. A weekly card night's ID does not tell when it was played.
ALTER TABLE appearances ADD COLUMN played_at REAL;
UPDATE appearances SET played_at = (SELECT played_at FROM games WHERE id = game_id);
CREATE INDEX appearances_in_order ON appearances (user_id, played_at);
