CREATE TABLE tournaments (
    id          TEXT COLLATE "C" PRIMARY KEY,
    version     BIGINT NOT NULL,
    name        TEXT NOT NULL,
    maker       TEXT COLLATE "C" NOT NULL,
    terms       TEXT NOT NULL,
    regulations TEXT NOT NULL,
    invite      TEXT NOT NULL,
    share_key   TEXT,
    created_at  BIGINT NOT NULL,
    paired      BIGINT NOT NULL,
    length      BIGINT NOT NULL
);

CREATE INDEX tournaments_by_maker ON tournaments (maker);

CREATE TABLE arbiters (
    tournament TEXT COLLATE "C" NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    player     TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (tournament, player)
);

CREATE INDEX arbiters_by_player ON arbiters (player);

CREATE TABLE entrants (
    tournament TEXT COLLATE "C" NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    id         TEXT NOT NULL,
    player     TEXT COLLATE "C" REFERENCES players (id) ON DELETE SET NULL,
    name       TEXT NOT NULL,
    rating     BIGINT,
    team       TEXT,
    absent     TEXT NOT NULL,
    withdrawn  BIGINT NOT NULL,
    entered_at BIGINT NOT NULL,
    PRIMARY KEY (tournament, number)
);

CREATE UNIQUE INDEX entrants_by_player ON entrants (player, tournament) WHERE player IS NOT NULL;

CREATE TABLE pairings (
    id         TEXT COLLATE "C" PRIMARY KEY,
    tournament TEXT COLLATE "C" NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    round      BIGINT NOT NULL,
    board      BIGINT NOT NULL,
    first      BIGINT NOT NULL,
    second     BIGINT,
    result     TEXT,
    game       TEXT COLLATE "C",
    paired_at  BIGINT NOT NULL
);

CREATE UNIQUE INDEX pairings_by_board ON pairings (tournament, round, board);
CREATE INDEX pairings_by_game ON pairings (game) WHERE game IS NOT NULL;
CREATE INDEX pending_pairings ON pairings (tournament, result) WHERE result IS NULL AND second IS NOT NULL;
