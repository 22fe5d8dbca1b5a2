ALTER TABLE games RENAME COLUMN names TO search;
UPDATE games SET search = LOWER((COALESCE(title || CHR(10), '') || COALESCE(search, '')) COLLATE "C")
WHERE title IS NOT NULL OR search IS NOT NULL;

ALTER TABLE players ADD COLUMN search TEXT;
UPDATE players SET search = LOWER(name COLLATE "C") WHERE name IS NOT NULL;

ALTER TABLE saves ADD COLUMN search TEXT;
UPDATE saves SET search = LOWER((name || COALESCE(CHR(10) || note, '')) COLLATE "C");

INSERT INTO jobs (kind, subject, lease)
SELECT 'fold_search_text', 'games', 0 WHERE EXISTS (SELECT 1 FROM games) UNION ALL
SELECT 'fold_search_text', 'players', 0 WHERE EXISTS (SELECT 1 FROM players WHERE name IS NOT NULL) UNION ALL
SELECT 'fold_search_text', 'saves', 0 WHERE EXISTS (SELECT 1 FROM saves);

ALTER TABLE games ADD COLUMN result TEXT;
UPDATE games SET result = CASE
    WHEN details LIKE '%ed":{"winner":"first"%' THEN 'first'
    WHEN details LIKE '%ed":{"winner":"second"%' THEN 'second'
    ELSE 'draw' END
WHERE details LIKE '%ed":{"winner":%' AND details NOT LIKE '%"winner":null,"reason":"aborted"%';
