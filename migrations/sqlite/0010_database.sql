-- Searches go through the index below.
ALTER TABLE games DROP COLUMN names;

CREATE TABLE numbered_seats (
    game       TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- A player's games are numbered as they come. Lists, collections and the index go by it.
    number     BIGINT NOT NULL,
    -- Null for the one player of a game that is not online.
    side       BIGINT,
    hidden     BIGINT NOT NULL DEFAULT 0,
    share_key  TEXT,
    -- Others may know the game's id: it has had a key, or has been in a collection.
    was_shared BIGINT NOT NULL DEFAULT 0,
    bytes      BIGINT NOT NULL DEFAULT 0,
    -- The game's, so that an index gives a page of a player's games however many there are.
    variant    TEXT NOT NULL,
    mode       TEXT NOT NULL,
    status     TEXT NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;

INSERT INTO numbered_seats
SELECT game, player, ROW_NUMBER() OVER (PARTITION BY player ORDER BY created_at, game) - 1,
       side, hidden, share_key, was_shared, bytes, variant, mode, status
FROM seats ORDER BY game, player;
DROP TABLE seats;
ALTER TABLE numbered_seats RENAME TO seats;

CREATE UNIQUE INDEX seats_by_player ON seats (player, number);
CREATE INDEX seats_by_variant ON seats (player, variant, number);
CREATE INDEX seats_by_mode ON seats (player, mode, number);
CREATE INDEX seats_by_status ON seats (player, status, number);
CREATE INDEX seats_of_online_games ON seats (player, mode, status, number) WHERE mode = 'online';

-- The next number. None is used twice.
ALTER TABLE players ADD COLUMN numbered BIGINT NOT NULL DEFAULT 0;
-- The index knows nothing of the games from this number on.
ALTER TABLE players ADD COLUMN indexed_to BIGINT NOT NULL DEFAULT 0;
-- Rises with every change of the index.
ALTER TABLE players ADD COLUMN index_version BIGINT NOT NULL DEFAULT 0;
UPDATE players SET numbered = (SELECT COALESCE(MAX(number) + 1, 0) FROM seats WHERE player = players.id);

-- The search index, which `src/index` explains. It follows from the games, and can always be built anew.
CREATE TABLE segments (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- The index's version when it was begun.
    id     BIGINT NOT NULL,
    size   BIGINT NOT NULL,
    -- A roaring bitmap of the games that it answers for. Null while it is being written or deleted.
    games  BLOB,
    PRIMARY KEY (player, id)
);

CREATE TABLE buckets (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- The segment's id times 65,536, plus the bucket's number.
    slot   BIGINT NOT NULL,
    data   BLOB NOT NULL,
    PRIMARY KEY (player, slot)
);

-- The games on which the index is not to be believed: those that are unfinished, or have changed or gone since.
-- It has no foreign key, which would lock a player after a game.
CREATE TABLE unindexed (
    player  TEXT NOT NULL,
    number  BIGINT NOT NULL,
    changes BIGINT NOT NULL,
    PRIMARY KEY (player, number)
) WITHOUT ROWID;

-- Fewer games are indexed when they are first searched.
INSERT INTO jobs (kind, subject, lease) SELECT 'index', id, 0 FROM players WHERE numbered >= 1000;

CREATE TABLE collections (
    id         TEXT PRIMARY KEY,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    parent     TEXT,
    name       TEXT NOT NULL,
    note       TEXT,
    -- It counts for those under it too, as a key does.
    is_public  BIGINT NOT NULL,
    share_key  TEXT UNIQUE,
    -- Among the player's collections, which are listed oldest first.
    place      BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE INDEX collections_by_player ON collections (player, place);
CREATE INDEX collections_by_parent ON collections (parent, name);
CREATE INDEX public_collections ON collections (id) WHERE is_public = 1;

-- The games of collections: each row has those from one number up to, and without, another.
CREATE TABLE runs (
    player      TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- Of its first game, among all that the player has put into collections.
    place       BIGINT NOT NULL,
    collection  TEXT NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
    from_number BIGINT NOT NULL,
    to_number   BIGINT NOT NULL,
    PRIMARY KEY (player, place)
) WITHOUT ROWID;

CREATE INDEX runs_by_collection ON runs (collection);
