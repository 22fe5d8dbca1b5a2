CREATE TABLE notes (
    game    TEXT COLLATE "C" NOT NULL,
    player  TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    tree    TEXT NOT NULL,
    PRIMARY KEY (game, player),
    FOREIGN KEY (game, player) REFERENCES seats (game, player) ON DELETE CASCADE
);

INSERT INTO notes (game, player, version, tree)
SELECT s.game, s.player, 1,
       '{"comments":'
       || COALESCE((SELECT CAST(json_object_agg(ply, text) AS TEXT) FROM comments c WHERE c.game = s.game AND c.player = s.player), '{}')
       || ',"variations":' || COALESCE((SELECT lines FROM variations v WHERE v.game = s.game), '[]') || '}'
FROM seats s
WHERE s.game IN (SELECT game FROM comments UNION SELECT game FROM variations);

DROP TABLE comments, variations;
