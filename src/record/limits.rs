//! The limits on a record's texts. They are those of a game that is played here.

use super::Failure;
use crate::rules::message;
use crate::text::Comment;

/// Of one game, with those of its variations.
pub const MOST_COMMENT_BYTES: usize = 1 << 20;

/// A record that passes a limit is refused, since to cut a comment would lose what its author wrote.
pub(super) fn check_comments<'a>(comments: impl Iterator<Item = &'a String>) -> Result<(), Failure> {
    let (mut bytes, longest) = (0, Comment::LONGEST);
    for comment in comments {
        bytes += comment.len();
        if !Comment::fits(comment) {
            let message =
                message!("A comment can have {longest} characters.", "一条注释最多 {longest} 个字符。");
            return Err(Failure::too_large(longest, message));
        }
    }
    if bytes > MOST_COMMENT_BYTES { Err(too_many_comments()) } else { Ok(()) }
}

pub fn too_many_comments() -> Failure {
    let message = message!(
        "A game's comments can have {MOST_COMMENT_BYTES} bytes in all.",
        "一局棋的注释总共最多 {MOST_COMMENT_BYTES} 字节。"
    );
    Failure::too_large(MOST_COMMENT_BYTES, message)
}
