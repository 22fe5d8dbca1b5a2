ALTER TABLE saves ADD COLUMN goal TEXT;
ALTER TABLE saves ADD COLUMN goal_fen TEXT;
ALTER TABLE saves ADD COLUMN share_key TEXT;
ALTER TABLE saves ADD COLUMN was_shared BIGINT NOT NULL DEFAULT 0;

CREATE TABLE attempts (
    game       TEXT COLLATE "C" PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    save       TEXT COLLATE "C" NOT NULL REFERENCES saves (id) ON DELETE CASCADE,
    player     TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    hints      BIGINT NOT NULL DEFAULT 0,
    undos      BIGINT NOT NULL DEFAULT 0
);

CREATE INDEX attempts_by_save ON attempts (save, created_at, game);
CREATE INDEX attempts_by_player ON attempts (save, player, created_at, game);

CREATE TABLE progress (
    player TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    entry  TEXT COLLATE "C" NOT NULL,
    solved BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, entry)
);
