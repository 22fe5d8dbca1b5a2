//! The lines of chess PGN are short, so a long comment is wrapped when it is written and joined again when it is read.
//!
//! A line end is taken for a wrap if the next word would not have fitted before it. Other programs wrap that way too.

/// In characters, without the line end.
pub const LINE_WIDTH: usize = 79;

/// Scripts that have no spaces, and can be broken anywhere.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}')
}

/// What stands between two characters where a line may break: a space, or nothing. `None` where it may not.
fn joint(before: char, after: char) -> Option<&'static str> {
    let is_solid = !before.is_whitespace() && !after.is_whitespace();
    is_solid.then_some(if is_unspaced(before) && is_unspaced(after) { "" } else { " " })
}

/// The start of `text` up to the first place where a line may break, the joint there, and the rest.
pub fn first_word(text: &str) -> (&str, &str, &str) {
    for (index, before) in text.char_indices() {
        let (word, rest) = text.split_at(index + before.len_utf8());
        let after = rest.strip_prefix(' ').unwrap_or(rest);
        let between = &rest[..rest.len() - after.len()];
        // A line that starts with % is an escape to PGN.
        let next = after.chars().next().filter(|&next| next != '%');
        if next.is_some_and(|next| joint(before, next) == Some(between)) {
            return (word, between, after);
        }
    }
    (text, "", "")
}

/// `column` characters stand before `text` on its first line.
pub fn unwrap(text: &str, mut column: usize) -> String {
    let (mut joined, mut lines) = (String::with_capacity(text.len()), text.split('\n').peekable());
    while let Some(line) = lines.next() {
        joined.push_str(line);
        let width = std::mem::take(&mut column) + line.chars().count();
        let Some(next) = lines.peek() else { break };
        let joint = line
            .chars()
            .next_back()
            .zip(next.chars().next())
            .and_then(|(before, after)| joint(before, after));
        let is_wrap = |joint: &&str| {
            let could_be_ours = width <= LINE_WIDTH || first_word(line).0 == line;
            could_be_ours && width + joint.len() + first_word(next).0.chars().count() > LINE_WIDTH
        };
        joined.push_str(joint.filter(is_wrap).unwrap_or("\n"));
    }
    joined
}

/// The pieces of a comment between those line ends that could pass for a wrap. Each is written as a comment of its
/// own, and a reader puts a line end between two comments.
pub fn pieces(comment: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(comment);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let is_bare = |&index: &usize| {
            let around = text[..index].chars().next_back().zip(text[index + 1..].chars().next());
            around.is_some_and(|(before, after)| joint(before, after).is_some())
        };
        let end = text.match_indices('\n').map(|(index, _)| index).find(is_bare);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}
