//! Drawing.

use std::sync::atomic::AtomicBool;

use super::Records;
use crate::service::pool::Lane;
use crate::service::{Error, Result, Viewer};

impl Records {
    /// `holder` names whose turn it takes.
    pub async fn draw_still(
        &self,
        holder: &str,
        draw: impl FnOnce() -> Option<Vec<u8>> + Send + 'static,
    ) -> Result<Vec<u8>> {
        self.searches.pool.run(Lane::Brief, holder, |_| draw()).await?.ok_or_else(undrawn)
    }

    /// An animation takes as long as a search, and counts as one.
    pub async fn draw_animation(
        &self,
        viewer: &Viewer,
        draw: impl FnOnce(&AtomicBool) -> Option<Vec<u8>> + Send + 'static,
    ) -> Result<Vec<u8>> {
        let _permit = self.searches.admit_viewer(viewer)?;
        self.searches.pool.run(Lane::Study, viewer.holder(), draw).await?.ok_or_else(undrawn)
    }
}

fn undrawn() -> Error {
    Error::bug("a picture could not be drawn")
}
