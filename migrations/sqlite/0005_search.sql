-- A `search` column holds the text that `q` looks through, folded. SQL can fold only ASCII, so a
-- job does the rest once the server runs.
ALTER TABLE players ADD COLUMN search TEXT;
UPDATE players SET search = LOWER(name) WHERE name IS NOT NULL;

ALTER TABLE saves ADD COLUMN search TEXT;
UPDATE saves SET search = LOWER(name || COALESCE(CHAR(10) || note, ''));

INSERT INTO jobs (kind, subject, lease)
SELECT 'fold_search_text', 'players', 0 WHERE EXISTS (SELECT 1 FROM players WHERE name IS NOT NULL) UNION ALL
SELECT 'fold_search_text', 'saves', 0 WHERE EXISTS (SELECT 1 FROM saves);
