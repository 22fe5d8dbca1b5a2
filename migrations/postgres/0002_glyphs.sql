-- The annotation glyphs of a record's main line, as JSON.
ALTER TABLE variations ADD COLUMN glyphs TEXT NOT NULL DEFAULT '{}';
