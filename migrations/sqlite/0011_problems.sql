-- A problem: `win` or `draw`, for the side to move in that position.
ALTER TABLE saves ADD COLUMN goal TEXT;
ALTER TABLE saves ADD COLUMN goal_fen TEXT;
ALTER TABLE saves ADD COLUMN share_key TEXT;
ALTER TABLE saves ADD COLUMN was_shared BIGINT NOT NULL DEFAULT 0;

-- Games in which one player tries another's problem.
CREATE TABLE attempts (
    game       TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    save       TEXT NOT NULL REFERENCES saves (id) ON DELETE CASCADE,
    -- The game's, for the indexes. The row goes with the game, so this needs no foreign key.
    player     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    hints      BIGINT NOT NULL DEFAULT 0,
    undos      BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE INDEX attempts_by_save ON attempts (save, created_at, game);
CREATE INDEX attempts_by_player ON attempts (save, player, created_at, game);

-- The library's problems that a player has tried.
CREATE TABLE progress (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    entry  TEXT NOT NULL,
    solved BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, entry)
) WITHOUT ROWID;
