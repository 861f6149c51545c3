-- Each erasure of a person or a server, so that a restore can repeat it. It holds a keyed hash of
-- the Discord ID and never the ID. `id` is random, and tells which erasures a backup already has.
CREATE TABLE erasures (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('person', 'server')),
    key INTEGER NOT NULL,
    hash TEXT NOT NULL
) WITHOUT ROWID;

-- When the bot first saw each of its own copies of the database, by Discord's time.
-- The file's `modified` time tells a new copy from an earlier one of the same name.
CREATE TABLE copies (
    name TEXT NOT NULL,
    modified INTEGER NOT NULL,
    noticed_at REAL NOT NULL,
    PRIMARY KEY (name, modified)
) WITHOUT ROWID;

-- One row about this file: the shards that it serves, whether its unused space may still hold
-- something erased, and why Discord refused the commands at the last start.
CREATE TABLE host (
    shard_count INTEGER,
    shard_ids TEXT,
    rewrite_due INTEGER NOT NULL,
    commands_refused TEXT
);
INSERT INTO host (rewrite_due) SELECT EXISTS (SELECT 1 FROM servers);
