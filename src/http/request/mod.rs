//! Reading requests. Each extractor refuses with a [`Problem`](super::Problem) that names the cause.

mod body;
pub mod fields;
mod parts;
mod style;

pub use body::{LARGEST_BODY, Plain, Sent};
pub use parts::{Id, LARGEST_PAGE, Paging, Params, header, path_ply, query_value};
pub use style::Style;
