//! What a stream of many things has yet to read.

use std::collections::VecDeque;

use tokio::time::sleep;

use super::{Admission, REST_AFTER_FAILURE, Streams};
use crate::service::hub::{Inbox, Subject};
use crate::service::{Error, Result};

pub struct Backlog {
    inbox: Inbox,
    pub unread: VecDeque<Subject>,
    /// Anything may have changed, so all has to be read again.
    pub has_missed_changes: bool,
}

impl Backlog {
    pub fn new(inbox: Inbox) -> Backlog {
        Backlog { inbox, unread: VecDeque::new(), has_missed_changes: true }
    }

    /// Passes on what an attempt to catch up has `found`. If that is nothing, it waits until there is reason for
    /// another. It outlasts a database that is unavailable, and fails when the stream has to end.
    pub async fn or_wait<T>(
        &mut self,
        found: Result<Option<T>>,
        admission: &mut Admission,
        streams: &Streams,
    ) -> Result<Option<T>> {
        let is_behind = match found {
            Ok(None) => false,
            Err(Error::Storage(_)) => true,
            settled => return settled,
        };
        tokio::select! {
            biased;
            () = streams.draining() => return Err(Error::Stopping),
            () = admission.doubted() => {}
            () = sleep(REST_AFTER_FAILURE), if is_behind => {}
            subject = self.inbox.next(), if !is_behind => match subject {
                Some(subject) => self.unread.push_back(subject),
                None => self.has_missed_changes = true,
            },
        }
        Ok(None)
    }
}
