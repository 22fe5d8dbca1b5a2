//! The tasks that read.

use std::sync::Arc;

use super::StoreError;
use super::database::{Database, Role};
use super::link::Link;
use super::queue::{Job, Queue, Waiting};
use super::row::Row;
use super::sql::{Statement, statement};

/// From this many on, reads share a transaction. SQLite empties its page cache at the start of each.
const WORTH_A_TRANSACTION: usize = 3;

pub struct Readers(Queue<Statement, Vec<Row>>);

impl Readers {
    /// Each of `count` connections takes on up to `together` reads at once.
    pub fn start(database: &Database, count: usize, together: usize) -> Readers {
        Readers(Queue::start(count, |waiting| work(database.link(Role::Reader), waiting, together)))
    }

    pub async fn read(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        self.0.ask(statement).await
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}

async fn work(mut link: Link, waiting: Arc<Waiting<Statement, Vec<Row>>>, together: usize) {
    while let Some(mut jobs) = waiting.take(together).await {
        jobs.retain(|job| !job.answer.is_closed());
        jobs.sort_by_key(|job| job.request.sql.as_ptr());
        while !jobs.is_empty() {
            answer_until_error(&mut link, &mut jobs).await;
        }
    }
    link.close().await;
}

/// An error goes to the one read that met it, and those after it are left in `jobs`.
async fn answer_until_error(link: &mut Link, jobs: &mut Vec<Job<Statement, Vec<Row>>>) {
    let frame =
        (jobs.len() >= WORTH_A_TRANSACTION).then(|| [link.database.begin_snapshot(), statement!("COMMIT")]);
    let (begin, end) = frame.as_ref().map(|[begin, end]| (begin, end)).unzip();
    let statements: Vec<_> =
        begin.into_iter().chain(jobs.iter().map(|job| &job.request)).chain(end).collect();
    let (done, result) = link.run_afresh(&statements).await;

    let rows = done.into_iter().skip(frame.iter().len()).map(|done| Ok(done.rows));
    let answers: Vec<_> = rows.chain(result.err().map(|error| Err(error.into()))).take(jobs.len()).collect();
    for (job, answer) in jobs.drain(..answers.len()).zip(answers) {
        _ = job.answer.send(answer);
    }
}
