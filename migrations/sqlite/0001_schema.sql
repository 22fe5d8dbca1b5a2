-- Instants are milliseconds since the Unix epoch. A side is 0 for the first mover and 1 for the second.

CREATE TABLE players (
    id              TEXT PRIMARY KEY,
    name            TEXT,
    token_hash      TEXT UNIQUE,
    -- A replacement token, which ends the old one when it is first used.
    next_token_hash TEXT UNIQUE,
    -- Games and saves, counted here so that the cap on them needs no scan.
    stored          BIGINT NOT NULL DEFAULT 0,
    created_at      BIGINT NOT NULL
);

INSERT INTO players (id, created_at) VALUES ('local', 0);

CREATE TABLE games (
    id             TEXT PRIMARY KEY,
    version        BIGINT NOT NULL,
    variant        TEXT NOT NULL,
    title          TEXT,
    invite         TEXT,
    created_at     BIGINT NOT NULL,
    updated_at     BIGINT NOT NULL,
    turn_since     BIGINT NOT NULL,
    -- Settings, phase, offer, clock and a record's tags, as JSON.
    details        TEXT NOT NULL,
    start_fen      TEXT NOT NULL,

    -- Derived, for lists and the scheduler.
    -- The players that a record names.
    names          TEXT,
    mode           TEXT NOT NULL,
    status         TEXT NOT NULL,
    ply            BIGINT NOT NULL,
    turn           BIGINT NOT NULL,
    previous_fen   TEXT NOT NULL,
    last_entry     TEXT NOT NULL,
    deadline       BIGINT,
    -- While the computer is to move: when a server last said that it is working on the reply.
    reply_lease    BIGINT,

    -- Entries of move[,milliseconds spent[,milliseconds left]]. It comes last, so that lists skip it.
    log            TEXT NOT NULL
);

CREATE UNIQUE INDEX games_by_invite ON games (invite) WHERE invite IS NOT NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_awaiting_computer ON games (reply_lease) WHERE reply_lease IS NOT NULL;

CREATE TABLE seats (
    game       TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- Null for the one player of a game that is not online.
    side       BIGINT,
    hidden     BIGINT NOT NULL DEFAULT 0,
    share_key  TEXT,
    -- The game's, so that an index gives a page of a player's games however many there are.
    created_at BIGINT NOT NULL,
    variant    TEXT NOT NULL,
    mode       TEXT NOT NULL,
    status     TEXT NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;

CREATE INDEX seats_by_player ON seats (player, created_at, game);
CREATE INDEX seats_by_variant ON seats (player, variant, created_at, game);
CREATE INDEX seats_by_mode ON seats (player, mode, created_at, game);
CREATE INDEX seats_by_status ON seats (player, status, created_at, game);

CREATE TABLE comments (
    game   TEXT NOT NULL,
    player TEXT NOT NULL,
    ply    BIGINT NOT NULL,
    text   TEXT NOT NULL,
    PRIMARY KEY (game, player, ply),
    FOREIGN KEY (game, player) REFERENCES seats (game, player) ON DELETE CASCADE
);

-- An imported game's variations, as JSON.
CREATE TABLE variations (
    game  TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    lines TEXT NOT NULL
);

CREATE TABLE reviews (
    game     TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    version  BIGINT NOT NULL,
    player   TEXT NOT NULL,
    -- Until it is done: when a server last said that it is working on it.
    lease    BIGINT,
    moves    TEXT NOT NULL,
    -- The score and best move of each position, as JSON.
    findings TEXT NOT NULL
);

CREATE INDEX reviews_running ON reviews (lease) WHERE lease IS NOT NULL;

CREATE TABLE saves (
    id         TEXT PRIMARY KEY,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    note       TEXT,
    source     TEXT,
    variant    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- Settings, time left and result, as JSON.
    details    TEXT NOT NULL,
    start_fen  TEXT NOT NULL,
    log        TEXT NOT NULL,
    -- Tags, comments and variations, as JSON. It comes last, so that lists skip it.
    notes      TEXT NOT NULL
);

CREATE INDEX saves_by_player ON saves (player, created_at, id);

CREATE TABLE idempotency_keys (
    player      TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name        TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    resource    TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;

CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

-- It has one row.
CREATE TABLE heartbeat (
    -- When a server was last seen running while a clock ran.
    at     BIGINT NOT NULL,
    -- Readiness checks count themselves here, which shows that the disk takes writes.
    probes BIGINT NOT NULL
);

INSERT INTO heartbeat (at, probes) VALUES (0, 0);
