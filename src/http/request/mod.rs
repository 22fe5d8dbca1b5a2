//! Reading requests. Each extractor refuses with a [`Problem`](super::Problem) that names the cause.

mod body;
mod complaint;
mod conditions;
pub mod fields;
mod input;
mod method;
mod parts;
mod style;

pub use body::{LARGEST_BODY, Nothing, PlayerBody, PublicBody, declared_size, read_json};
pub use conditions::{check_if_match, is_known};
pub use method::override_method;
pub use parts::{Id, Identifier, LARGEST_PAGE, Paging, Params, PartId, header, path_ply, query_value};
pub use style::{Style, preferred_media_type};
