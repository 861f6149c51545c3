-- A tournament named its pack; now it holds the pack's rules, which no later release can change.
-- The snapshots are edited as text, as SQLite's JSON functions would stop at one that is damaged.
-- No user's text can match, since a quote in it is stored with a backslash.

UPDATE games SET snapshot = replace(snapshot, '"pack":"classic"', '"pack":{"rules":[
    {"ace": "highest", "thumbs": "♥"},
    {"ace": "lowest", "thumbs": "♥"},
    {"ace": "lowest", "thumbs": null},
    {"ace": "lowest", "thumbs": "♥"},
    {"ace": "highest", "thumbs": "♥"},
    {"ace": "highest", "thumbs": null},
    {"ace": "lowest", "thumbs": null}
]}');

UPDATE games SET snapshot = replace(snapshot, '"pack":"gentle"', '"pack":{"rules":[
    {"ace": "highest", "thumbs": "♥"},
    {"ace": "lowest", "thumbs": "♥"},
    {"ace": "lowest", "thumbs": null},
    {"ace": "highest", "thumbs": null}
]}');

UPDATE games SET snapshot = replace(snapshot, '"pack":"wide"', '"pack":{"rules":[
    {"ace": "highest", "thumbs": "♥"},
    {"ace": "lowest", "thumbs": "♠"},
    {"ace": "highest", "thumbs": null},
    {"ace": "lowest", "thumbs": "♦"},
    {"ace": "highest", "thumbs": "♣"},
    {"ace": "lowest", "thumbs": null},
    {"ace": "highest", "thumbs": "♦"}
]}');

UPDATE games SET format = 2 WHERE format = 1;
