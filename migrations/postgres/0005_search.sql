ALTER TABLE players ADD COLUMN search TEXT;
UPDATE players SET search = LOWER(name COLLATE "C") WHERE name IS NOT NULL;

ALTER TABLE saves ADD COLUMN search TEXT;
UPDATE saves SET search = LOWER((name || COALESCE(CHR(10) || note, '')) COLLATE "C");

INSERT INTO jobs (kind, subject, lease)
SELECT 'fold_search_text', 'players', 0 WHERE EXISTS (SELECT 1 FROM players WHERE name IS NOT NULL) UNION ALL
SELECT 'fold_search_text', 'saves', 0 WHERE EXISTS (SELECT 1 FROM saves);
