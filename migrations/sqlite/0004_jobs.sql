-- Work that outlives a request.
CREATE TABLE jobs (
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    -- How far it has come, for a kind that keeps that nowhere else.
    progress TEXT NOT NULL DEFAULT '',
    -- When a server last said that it is working on it.
    lease    BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
);

CREATE INDEX jobs_by_lease ON jobs (lease);

INSERT INTO jobs (kind, subject, lease) SELECT 'review', game, lease FROM reviews WHERE lease IS NOT NULL;
DROP INDEX reviews_running;
ALTER TABLE reviews DROP COLUMN lease;

-- For the key of an import: whether all of its records are stored.
ALTER TABLE idempotency_keys ADD COLUMN complete BIGINT NOT NULL DEFAULT 0;
UPDATE idempotency_keys SET complete = 1, resource = REPLACE(resource, ':complete', '') WHERE resource LIKE '%:complete';
