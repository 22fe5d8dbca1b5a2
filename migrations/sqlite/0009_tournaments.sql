CREATE TABLE tournaments (
    id          TEXT PRIMARY KEY,
    -- Rises with every change but a game's own result.
    version     BIGINT NOT NULL,
    name        TEXT NOT NULL,
    -- It is no foreign key, since the tournament can outlast its maker's account.
    maker       TEXT NOT NULL,
    -- As a seek's.
    terms       TEXT NOT NULL,
    -- System, rounds, points and tie-breaks, as JSON.
    regulations TEXT NOT NULL,
    invite      TEXT NOT NULL,
    share_key   TEXT,
    created_at  BIGINT NOT NULL,
    -- Derived, for lists: how many rounds are paired, and how many it has in all.
    paired      BIGINT NOT NULL,
    length      BIGINT NOT NULL
);

CREATE INDEX tournaments_by_maker ON tournaments (maker);

CREATE TABLE arbiters (
    tournament TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (tournament, player)
) WITHOUT ROWID;

CREATE INDEX arbiters_by_player ON arbiters (player);

CREATE TABLE entrants (
    tournament TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    id         TEXT NOT NULL,
    -- Null for someone at a real board, and once the account is deleted.
    player     TEXT REFERENCES players (id) ON DELETE SET NULL,
    name       TEXT NOT NULL,
    rating     BIGINT,
    team       TEXT,
    -- Rounds, as JSON.
    absent     TEXT NOT NULL,
    -- 1 if the entrant has left, and 2 if an arbiter has taken them out.
    withdrawn  BIGINT NOT NULL,
    entered_at BIGINT NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;

CREATE UNIQUE INDEX entrants_by_player ON entrants (player, tournament) WHERE player IS NOT NULL;

CREATE TABLE pairings (
    id         TEXT PRIMARY KEY,
    tournament TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    round      BIGINT NOT NULL,
    board      BIGINT NOT NULL,
    -- Entrants' numbers. A bye has no second.
    first      BIGINT NOT NULL,
    second     BIGINT,
    result     TEXT,
    -- It is kept for as long as a pairing names it.
    game       TEXT,
    paired_at  BIGINT NOT NULL
);

CREATE UNIQUE INDEX pairings_by_board ON pairings (tournament, round, board);
CREATE INDEX pairings_by_game ON pairings (game) WHERE game IS NOT NULL;
CREATE INDEX pending_pairings ON pairings (tournament, result) WHERE result IS NULL AND second IS NOT NULL;
