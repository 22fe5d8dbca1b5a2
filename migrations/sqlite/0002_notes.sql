-- What one player has written about a game.
CREATE TABLE notes (
    game    TEXT NOT NULL,
    player  TEXT NOT NULL,
    -- Rises with every change.
    version BIGINT NOT NULL,
    -- Comments, glyphs and variations, as JSON. A save holds the same.
    tree    TEXT NOT NULL,
    PRIMARY KEY (game, player),
    FOREIGN KEY (game, player) REFERENCES seats (game, player) ON DELETE CASCADE
);

-- It is joined as text, so that one damaged row cannot stop the upgrade.
INSERT INTO notes (game, player, version, tree)
SELECT s.game, s.player, 1,
       '{"comments":'
       || (SELECT json_group_object(CAST(ply AS TEXT), text) FROM comments c WHERE c.game = s.game AND c.player = s.player)
       || ',"variations":' || COALESCE((SELECT lines FROM variations v WHERE v.game = s.game), '[]') || '}'
FROM seats s
WHERE s.game IN (SELECT game FROM comments UNION SELECT game FROM variations);

DROP TABLE comments;
DROP TABLE variations;
