-- A login is a username with its password, or the issuer and subject of an app's own user. A guest has neither.
ALTER TABLE players ADD COLUMN username TEXT;
-- The username as it is compared: without differences of case or width.
ALTER TABLE players ADD COLUMN username_key TEXT;
ALTER TABLE players ADD COLUMN password_hash TEXT;
ALTER TABLE players ADD COLUMN recovery_hash TEXT;
ALTER TABLE players ADD COLUMN issuer TEXT;
ALTER TABLE players ADD COLUMN subject TEXT;
ALTER TABLE players ADD COLUMN is_bot BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN is_banned BIGINT NOT NULL DEFAULT 0;

CREATE UNIQUE INDEX players_by_username ON players (username_key) WHERE username_key IS NOT NULL;
CREATE UNIQUE INDEX players_by_subject ON players (issuer, subject) WHERE subject IS NOT NULL;
CREATE INDEX players_with_logins ON players (created_at, id) WHERE COALESCE(username_key, subject) IS NOT NULL;

-- The results of the player's online games. They stay when a game is deleted.
ALTER TABLE players ADD COLUMN wins BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN draws BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN losses BIGINT NOT NULL DEFAULT 0;

-- The details are matched as text, so that one damaged row cannot stop the upgrade.
UPDATE players SET wins = played.wins, draws = played.draws, losses = played.losses
FROM (SELECT s.player,
             COUNT(*) FILTER (WHERE g.result = CASE s.side WHEN 0 THEN 'first' ELSE 'second' END) AS wins,
             COUNT(*) FILTER (WHERE g.result = 'draw') AS draws,
             COUNT(*) FILTER (WHERE g.result = CASE s.side WHEN 0 THEN 'second' ELSE 'first' END) AS losses
      FROM seats s JOIN (
          SELECT id, CASE WHEN details LIKE '%ed":{"winner":"first"%' THEN 'first'
                          WHEN details LIKE '%ed":{"winner":"second"%' THEN 'second'
                          WHEN details LIKE '%"winner":null,"reason":"aborted"%' THEN NULL
                          WHEN details LIKE '%ed":{"winner":%' THEN 'draw' END AS result
          FROM games) AS g ON g.id = s.game
      WHERE s.side IS NOT NULL GROUP BY s.player) AS played
WHERE played.player = players.id;

-- It is written only now and then, so that a request costs no write.
ALTER TABLE sessions ADD COLUMN last_used_at BIGINT;

ALTER TABLE saves ADD COLUMN version BIGINT NOT NULL DEFAULT 1;
-- Null until it is changed.
ALTER TABLE saves ADD COLUMN updated_at BIGINT;
