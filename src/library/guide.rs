//! How to play (游戏说明), in plain paragraphs.

use crate::rules::{Message, Variant, message};

macro_rules! guide {
    ($game:literal) => {
        (
            include_str!(concat!("guides/", $game, ".en.txt")),
            include_str!(concat!("guides/", $game, ".zh.txt")),
        )
    };
}

pub fn how_to_play(variant: Variant) -> Message {
    let (en, zh) = match variant {
        Variant::Xiangqi | Variant::Jieqi => guide!("xiangqi"),
        Variant::Gomoku | Variant::GomokuExact | Variant::Renju => guide!("gomoku"),
        Variant::Chess | Variant::Chess960 => guide!("chess"),
    };
    let own = match variant {
        Variant::Xiangqi | Variant::Chess => message!("", ""),
        Variant::Jieqi => message!(
            "In jieqi, popular in southern China and Vietnam, all pieces but the generals start face down and shuffled. A face-down piece makes its first move as the piece that usually stands on its point, and is then turned up. Face-up advisors and elephants may go anywhere. Nobody sees a piece that is captured face down. Forty moves each without a capture, or two bare generals, are a draw.",
            "揭棋流行于华南和越南。除将帅外，所有棋子打乱后背面朝上摆放。暗子按所在位置原本的棋子走第一步，随后翻开。翻开的士、象可以出宫过河。被吃掉的暗子不向任何一方公开。四十回合没有吃子，或只剩将帅，判和。"
        ),
        Variant::Gomoku => {
            message!("Here, six or more in a row win too.", "本规则下，连成六子或更多也算获胜。")
        }
        Variant::GomokuExact => message!(
            "Here, a row must be exactly five. Six or more win nothing.",
            "本规则下必须恰好五子，长连不算获胜。"
        ),
        Variant::Renju => message!(
            "Renju, from Japan, evens the game with fouls for black alone: no six in a row, no two fours at once and no two open threes at once, unless the move makes exactly five. White may do all of these, and also wins with six.",
            "连珠规则源自日本，用禁手限制先行的黑方：不能走出长连、四四或三三，除非这一步恰好连成五子。白方没有禁手，长连也算获胜。"
        ),
        Variant::Chess960 => message!(
            "In Chess960 the back rank is shuffled, the same for both sides, with the bishops on different colours and the king between the rooks. To castle, move the king onto its rook; both end where they would in chess.",
            "国际象棋 960 的底线棋子随机排列，双方对称，双象分处异色格，王在两车之间。易位时把王走到车上，王和车的落点与普通国际象棋相同。"
        ),
    };
    Message { en: format!("{en}\n{}", own.en).trim().into(), zh: format!("{zh}\n{}", own.zh).trim().into() }
}
