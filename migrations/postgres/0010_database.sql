ALTER TABLE games DROP COLUMN names;

ALTER TABLE seats ADD COLUMN number BIGINT;
DROP INDEX seats_by_player, seats_by_variant, seats_by_mode, seats_by_status;
UPDATE seats SET number = ordered.number
FROM (SELECT game, player, ROW_NUMBER() OVER (PARTITION BY player ORDER BY created_at, game) - 1 AS number FROM seats) AS ordered
WHERE ordered.game = seats.game AND ordered.player = seats.player;
ALTER TABLE seats ALTER COLUMN number SET NOT NULL, DROP COLUMN created_at;

CREATE UNIQUE INDEX seats_by_player ON seats (player, number);
CREATE INDEX seats_by_variant ON seats (player, variant, number);
CREATE INDEX seats_by_mode ON seats (player, mode, number);
CREATE INDEX seats_by_status ON seats (player, status, number);
CREATE INDEX seats_of_online_games ON seats (player, mode, status, number) WHERE mode = 'online';

ALTER TABLE players ADD COLUMN numbered BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN indexed_to BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN index_version BIGINT NOT NULL DEFAULT 0;
UPDATE players SET numbered = (SELECT COALESCE(MAX(number) + 1, 0) FROM seats WHERE player = players.id);

CREATE TABLE segments (
    player TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    id     BIGINT NOT NULL,
    size   BIGINT NOT NULL,
    games  BYTEA,
    PRIMARY KEY (player, id)
);

CREATE TABLE buckets (
    player TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    slot   BIGINT NOT NULL,
    data   BYTEA NOT NULL,
    PRIMARY KEY (player, slot)
);

CREATE TABLE unindexed (
    player  TEXT COLLATE "C" NOT NULL,
    number  BIGINT NOT NULL,
    changes BIGINT NOT NULL,
    PRIMARY KEY (player, number)
);

INSERT INTO jobs (kind, subject, lease) SELECT 'index', id, 0 FROM players WHERE numbered >= 1000;

CREATE TABLE collections (
    id         TEXT COLLATE "C" PRIMARY KEY,
    player     TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    parent     TEXT COLLATE "C",
    name       TEXT NOT NULL,
    note       TEXT,
    is_public  BIGINT NOT NULL,
    share_key  TEXT COLLATE "C" UNIQUE,
    place      BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE INDEX collections_by_player ON collections (player, place);
CREATE INDEX collections_by_parent ON collections (parent, name);
CREATE INDEX public_collections ON collections (id) WHERE is_public = 1;

CREATE TABLE runs (
    player      TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    place       BIGINT NOT NULL,
    collection  TEXT COLLATE "C" NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
    from_number BIGINT NOT NULL,
    to_number   BIGINT NOT NULL,
    PRIMARY KEY (player, place)
);

CREATE INDEX runs_by_collection ON runs (collection);
