CREATE TABLE seeks (
    id           TEXT PRIMARY KEY,
    player       TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- The player who is challenged. A public seek has none.
    opponent     TEXT REFERENCES players (id) ON DELETE CASCADE,
    variant      TEXT NOT NULL,
    -- Variant, board, clock and whether it is rated, as JSON. Equal terms have the same text.
    terms        TEXT NOT NULL,
    -- Null for either.
    side         BIGINT,
    -- The player's, when the seek was made.
    rating       BIGINT NOT NULL,
    is_bot       BIGINT NOT NULL,
    -- What the opponent may be.
    least_rating BIGINT,
    most_rating  BIGINT,
    takes_bots   BIGINT NOT NULL,
    status       TEXT NOT NULL,
    -- Once it is matched: with whom, and in which game.
    taker        TEXT,
    game         TEXT,
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT NOT NULL
);

-- It has all that pairing looks at.
CREATE INDEX seeks_to_pair
ON seeks (terms, created_at, least_rating, most_rating, rating, side, is_bot, takes_bots, expires_at, player, id)
WHERE status = 'open' AND opponent IS NULL;
CREATE INDEX open_seeks ON seeks (created_at, id) WHERE status = 'open';
CREATE INDEX seeks_by_expiry ON seeks (status, expires_at);
CREATE INDEX seeks_by_player ON seeks (player, status, expires_at);
CREATE INDEX seeks_by_opponent ON seeks (opponent, status, expires_at) WHERE opponent IS NOT NULL;

CREATE TABLE ratings (
    player        TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    variant       TEXT NOT NULL,
    -- Glicko-2's three numbers at `rated_at`, in billionths.
    rating        BIGINT NOT NULL,
    deviation     BIGINT NOT NULL,
    volatility    BIGINT NOT NULL,
    games         BIGINT NOT NULL,
    rated_at      BIGINT NOT NULL,
    -- Derived, for the leaderboard. When idle time will have made it provisional again; null while it is.
    settled_until BIGINT,
    -- The player is neither a bot nor banned.
    is_listed     BIGINT NOT NULL,
    PRIMARY KEY (player, variant)
) WITHOUT ROWID;

CREATE INDEX listed_ratings ON ratings (variant, rating, player) WHERE is_listed = 1;
CREATE INDEX settled_ratings ON ratings (variant, is_listed, rating, player) WHERE settled_until IS NOT NULL;
CREATE INDEX ratings_by_lapse ON ratings (settled_until) WHERE settled_until IS NOT NULL;

-- Those that are still to be delivered.
CREATE TABLE webhooks (
    id         TEXT PRIMARY KEY,
    -- Whom it concerns. It is no foreign key, so that storing one takes no lock on that player.
    player     TEXT NOT NULL,
    body       TEXT NOT NULL,
    attempts   BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    -- A server that is sending it puts this off, which keeps the others away.
    due_at     BIGINT NOT NULL
);

CREATE INDEX webhooks_by_due_time ON webhooks (due_at);
CREATE INDEX webhooks_by_age ON webhooks (created_at);
CREATE INDEX webhooks_by_player ON webhooks (player);
