//! What the reader of moves says about text that it does not play.

use crate::rules::{Message, excerpt, message};

pub fn not_a_move(text: &str) -> Message {
    let text = excerpt(text.trim());
    message!("\"{text}\" is not a move, and is kept as a comment.", "“{text}”不是着法，已当作注释保留。")
}

pub fn not_played(text: &str) -> Message {
    let text = excerpt(text.trim());
    message!(
        "\"{text}\" is kept as a comment, and the moves in it are not played.",
        "“{text}”已当作注释保留，其中的着法没有走。"
    )
}

pub fn miscounted(number: usize) -> Message {
    message!(
        "The moves so far do not lead to the number {number}. One may be missing, or one too many.",
        "此前的着法与回合数 {number} 对不上，可能少了或多了着法。"
    )
}

pub fn other_sides_numerals(text: &str) -> Message {
    message!(
        "{text} has the numerals of the side that has just moved. A move may be missing before it.",
        "{text} 用的是刚走完一方的数字写法，前面可能少了一步。"
    )
}

pub fn double_forfeit() -> Message {
    message!(
        "The last 0-0 is read as a result, a forfeit of both players. Castling is O-O.",
        "末尾的 0-0 已当作对局结果（双方判负）。王车易位请写成 O-O。"
    )
}

pub fn other_result(text: &str) -> Message {
    let text = excerpt(text);
    message!(
        "The result {text} contradicts an earlier one, which is kept.",
        "结果 {text} 与前面写的不一致，以前面的为准。"
    )
}

pub fn after_result(text: &str) -> Message {
    let text = excerpt(text);
    message!("\"{text}\" follows the result, and is left out.", "结果之后的“{text}”未予导入。")
}

pub fn stray_bracket() -> Message {
    message!("A bracket closes that was never opened.", "有一个多余的右括号。")
}

pub fn unclosed_variation() -> Message {
    message!(
        "A bracket is never closed, so all that follows it is a variation.",
        "有一个变着缺少右括号，其后的着法都当作了变着。"
    )
}

pub fn unclosed_comment() -> Message {
    message!(
        "A comment is never closed, so all that follows is part of it.",
        "有一条注释缺少右括号，之后的内容都当作了注释。"
    )
}

pub fn position_in_comment() -> Message {
    message!(
        "A FEN in a comment is not the start. The moves are played from the usual one.",
        "注释里的 FEN 不算起始局面，已从常规开局走起。"
    )
}

pub fn stands_for_move() -> Message {
    message!(
        "This is not a move, and the moves around it do not add up. Correct it, or put it in {{braces}} if it is a comment.",
        "这不是着法，而且前后的着法数目对不上。请改正；如果是注释，请放在 {{花括号}} 里。"
    )
}

pub fn follows_gap() -> Message {
    message!(
        "Its number and its numerals both show that it is the other side's. A move is missing before it.",
        "从回合数和数字写法看，这是另一方的着法，前面少了一步。"
    )
}
