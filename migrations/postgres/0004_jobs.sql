CREATE TABLE jobs (
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    progress TEXT NOT NULL DEFAULT '',
    lease    BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
);

CREATE INDEX jobs_by_lease ON jobs (lease);

INSERT INTO jobs (kind, subject, lease) SELECT 'review', game, lease FROM reviews WHERE lease IS NOT NULL;
DROP INDEX reviews_running;
ALTER TABLE reviews DROP COLUMN lease;

ALTER TABLE idempotency_keys ADD COLUMN complete BIGINT NOT NULL DEFAULT 0;
UPDATE idempotency_keys SET complete = 1, resource = REPLACE(resource, ':complete', '') WHERE resource LIKE '%:complete';
