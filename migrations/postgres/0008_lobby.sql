CREATE TABLE seeks (
    id           TEXT COLLATE "C" PRIMARY KEY,
    player       TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    opponent     TEXT COLLATE "C" REFERENCES players (id) ON DELETE CASCADE,
    variant      TEXT NOT NULL,
    terms        TEXT COLLATE "C" NOT NULL,
    side         BIGINT,
    rating       BIGINT NOT NULL,
    is_bot       BIGINT NOT NULL,
    least_rating BIGINT,
    most_rating  BIGINT,
    takes_bots   BIGINT NOT NULL,
    status       TEXT NOT NULL,
    taker        TEXT,
    game         TEXT,
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT NOT NULL
);

CREATE INDEX seeks_to_pair
ON seeks (terms, created_at, least_rating, most_rating, rating, side, is_bot, takes_bots, expires_at, player, id)
WHERE status = 'open' AND opponent IS NULL;
CREATE INDEX open_seeks ON seeks (created_at, id) WHERE status = 'open';
CREATE INDEX seeks_by_expiry ON seeks (status, expires_at);
CREATE INDEX seeks_by_player ON seeks (player, status, expires_at);
CREATE INDEX seeks_by_opponent ON seeks (opponent, status, expires_at) WHERE opponent IS NOT NULL;

CREATE TABLE ratings (
    player        TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    variant       TEXT NOT NULL,
    rating        BIGINT NOT NULL,
    deviation     BIGINT NOT NULL,
    volatility    BIGINT NOT NULL,
    games         BIGINT NOT NULL,
    rated_at      BIGINT NOT NULL,
    settled_until BIGINT,
    is_listed     BIGINT NOT NULL,
    PRIMARY KEY (player, variant)
);

CREATE INDEX listed_ratings ON ratings (variant, rating, player) WHERE is_listed = 1;
CREATE INDEX settled_ratings ON ratings (variant, is_listed, rating, player) WHERE settled_until IS NOT NULL;
CREATE INDEX ratings_by_lapse ON ratings (settled_until) WHERE settled_until IS NOT NULL;

CREATE TABLE webhooks (
    id         TEXT COLLATE "C" PRIMARY KEY,
    player     TEXT COLLATE "C" NOT NULL,
    body       TEXT NOT NULL,
    attempts   BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    due_at     BIGINT NOT NULL
);

CREATE INDEX webhooks_by_due_time ON webhooks (due_at);
CREATE INDEX webhooks_by_age ON webhooks (created_at);
CREATE INDEX webhooks_by_player ON webhooks (player);
