-- What each seat and save counts for against its player's storage, and the player's sum. A game that is there already
-- counts for its comments and variations alone, so that a large collection is not rewritten.

ALTER TABLE players ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;

UPDATE seats SET bytes = octet_length(n.tree) FROM notes n WHERE n.game = seats.game AND n.player = seats.player AND hidden = 0;

UPDATE saves SET bytes = octet_length(log) + octet_length(notes) + COALESCE(octet_length(note), 0);

UPDATE players
SET bytes = (SELECT COALESCE(SUM(bytes), 0) FROM seats WHERE player = players.id)
          + (SELECT COALESCE(SUM(bytes), 0) FROM saves WHERE player = players.id)
WHERE stored > 0;
