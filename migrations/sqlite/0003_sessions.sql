-- A player can have several tokens, so each moves into a session of its own.
CREATE TABLE sessions (
    id              TEXT PRIMARY KEY,
    player          TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    device          TEXT,
    token_hash      TEXT UNIQUE,
    -- A token that has not been used yet. Its first use ends the one above.
    next_token_hash TEXT UNIQUE,
    created_at      BIGINT NOT NULL
);

CREATE INDEX sessions_by_player ON sessions (player);

INSERT INTO sessions (id, player, token_hash, next_token_hash, created_at)
SELECT id, id, token_hash, next_token_hash, created_at FROM players
WHERE token_hash IS NOT NULL OR next_token_hash IS NOT NULL;

-- SQLite cannot drop a unique column. Migrations run without foreign keys, so what refers to a player stays.
CREATE TABLE players_without_tokens (
    id         TEXT PRIMARY KEY,
    name       TEXT,
    -- Games and saves, counted here so that the cap on them needs no scan.
    stored     BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

INSERT INTO players_without_tokens SELECT id, name, stored, created_at FROM players;
DROP TABLE players;
ALTER TABLE players_without_tokens RENAME TO players;

-- It stays set when the key is revoked, since the spectators still know the game's id.
ALTER TABLE seats ADD COLUMN was_shared BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET was_shared = 1 WHERE share_key IS NOT NULL;

-- Two players who deleted their accounts at once could leave a game that nobody can reach.
CREATE TEMPORARY TABLE abandoned AS
SELECT id FROM games WHERE NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND hidden = 0);
DELETE FROM notes WHERE game IN abandoned;
DELETE FROM seats WHERE game IN abandoned;
DELETE FROM reviews WHERE game IN abandoned;
DELETE FROM games WHERE id IN abandoned;
DROP TABLE abandoned;
