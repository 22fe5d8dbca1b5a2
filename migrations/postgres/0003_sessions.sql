CREATE TABLE sessions (
    id              TEXT COLLATE "C" PRIMARY KEY,
    player          TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    device          TEXT,
    token_hash      TEXT UNIQUE,
    next_token_hash TEXT UNIQUE,
    created_at      BIGINT NOT NULL
);

CREATE INDEX sessions_by_player ON sessions (player);

INSERT INTO sessions (id, player, token_hash, next_token_hash, created_at)
SELECT id, id, token_hash, next_token_hash, created_at FROM players
WHERE token_hash IS NOT NULL OR next_token_hash IS NOT NULL;

ALTER TABLE players DROP COLUMN token_hash, DROP COLUMN next_token_hash;

ALTER TABLE seats ADD COLUMN was_shared BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET was_shared = 1 WHERE share_key IS NOT NULL;

-- Two players who deleted their accounts at once could leave a game that nobody can reach.
DELETE FROM games WHERE NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND hidden = 0);
