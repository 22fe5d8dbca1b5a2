-- The tables and columns of ../sqlite, in the same order, where they are explained.
-- Ids sort by their bytes, as they do in SQLite, so a cursor means the same on both.

CREATE TABLE players (
    id              TEXT COLLATE "C" PRIMARY KEY,
    name            TEXT,
    token_hash      TEXT UNIQUE,
    next_token_hash TEXT UNIQUE,
    stored          BIGINT NOT NULL DEFAULT 0,
    created_at      BIGINT NOT NULL
);

INSERT INTO players (id, created_at) VALUES ('local', 0);

CREATE TABLE games (
    id             TEXT COLLATE "C" PRIMARY KEY,
    version        BIGINT NOT NULL,
    variant        TEXT NOT NULL,
    title          TEXT,
    invite         TEXT,
    created_at     BIGINT NOT NULL,
    updated_at     BIGINT NOT NULL,
    turn_since     BIGINT NOT NULL,
    details        TEXT NOT NULL,
    start_fen      TEXT NOT NULL,

    names          TEXT,
    mode           TEXT NOT NULL,
    status         TEXT NOT NULL,
    ply            BIGINT NOT NULL,
    turn           BIGINT NOT NULL,
    previous_fen   TEXT NOT NULL,
    last_entry     TEXT NOT NULL,
    deadline       BIGINT,
    reply_lease    BIGINT,

    log            TEXT NOT NULL
);

CREATE UNIQUE INDEX games_by_invite ON games (invite) WHERE invite IS NOT NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_awaiting_computer ON games (reply_lease) WHERE reply_lease IS NOT NULL;

CREATE TABLE seats (
    game       TEXT COLLATE "C" NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player     TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    side       BIGINT,
    hidden     BIGINT NOT NULL DEFAULT 0,
    share_key  TEXT,
    created_at BIGINT NOT NULL,
    variant    TEXT NOT NULL,
    mode       TEXT NOT NULL,
    status     TEXT NOT NULL,
    PRIMARY KEY (game, player)
);

CREATE INDEX seats_by_player ON seats (player, created_at, game);
CREATE INDEX seats_by_variant ON seats (player, variant, created_at, game);
CREATE INDEX seats_by_mode ON seats (player, mode, created_at, game);
CREATE INDEX seats_by_status ON seats (player, status, created_at, game);

CREATE TABLE comments (
    game   TEXT COLLATE "C" NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    ply    BIGINT NOT NULL,
    text   TEXT NOT NULL,
    PRIMARY KEY (game, player, ply),
    FOREIGN KEY (game, player) REFERENCES seats (game, player) ON DELETE CASCADE
);

CREATE TABLE variations (
    game  TEXT COLLATE "C" PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    lines TEXT NOT NULL
);

CREATE TABLE reviews (
    game     TEXT COLLATE "C" PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    version  BIGINT NOT NULL,
    player   TEXT COLLATE "C" NOT NULL,
    lease    BIGINT,
    moves    TEXT NOT NULL,
    findings TEXT NOT NULL
);

CREATE INDEX reviews_running ON reviews (lease) WHERE lease IS NOT NULL;

CREATE TABLE saves (
    id         TEXT COLLATE "C" PRIMARY KEY,
    player     TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    note       TEXT,
    source     TEXT,
    variant    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    details    TEXT NOT NULL,
    start_fen  TEXT NOT NULL,
    log        TEXT NOT NULL,
    notes      TEXT NOT NULL
);

CREATE INDEX saves_by_player ON saves (player, created_at, id);

CREATE TABLE idempotency_keys (
    player      TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name        TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    resource    TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (player, name)
);

CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

CREATE TABLE heartbeat (
    at     BIGINT NOT NULL,
    probes BIGINT NOT NULL
);

INSERT INTO heartbeat (at, probes) VALUES (0, 0);
