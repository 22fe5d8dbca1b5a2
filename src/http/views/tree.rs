//! A move tree.

use serde::Serialize;
use utoipa::ToSchema;

use crate::record::{TreeNode, glyph_name};
use crate::rules::{MoveText, NotationText};
use crate::service::MoveTree;

/// A move and the position that it left. The root is the start, and has no move.
#[derive(Serialize, ToSchema)]
#[schema(as = TreeNode)]
struct NodeView {
    /// It never changes, and is never used again.
    id: String,
    parent: Option<String>,
    #[serde(rename = "move")]
    #[schema(value_type = Option<String>)]
    text: Option<MoveText>,
    #[schema(value_type = Option<String>)]
    notation: Option<NotationText>,
    ply: usize,
    /// Whether it is on the main line. What follows the end of a game that was played is not.
    main: bool,
    fen: String,
    comment: Option<String>,
    /// What an imported record says before the first move of a variation.
    introduction: Option<String>,
    /// The first of its `glyphs`: `!`, `?`, `!!`, `??`, `!?`, `?!`, or else such as `$14`.
    glyph: Option<String>,
    /// PGN's numeric annotation glyphs.
    #[schema(value_type = Vec<u32>)]
    glyphs: Vec<u8>,
}

impl From<TreeNode> for NodeView {
    fn from(TreeNode { id, parent, ply, is_main, fen, comment, introduction, glyphs }: TreeNode) -> NodeView {
        NodeView {
            id: id.to_string(),
            parent: parent.map(|(id, ..)| id.to_string()),
            text: parent.map(|(_, text, _)| text),
            notation: parent.map(|(.., notation)| notation),
            ply,
            main: is_main,
            fen,
            comment,
            introduction,
            glyph: glyphs.first().copied().map(glyph_name),
            glyphs,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Tree)]
pub struct TreeView {
    /// Rises with every change of the tree, and of its game or save.
    version: u64,
    /// The root first, a parent before its children, and the main continuation first among those.
    nodes: Vec<NodeView>,
}

impl From<MoveTree> for TreeView {
    fn from(MoveTree { version, nodes }: MoveTree) -> TreeView {
        TreeView { version, nodes: nodes.into_iter().map(Into::into).collect() }
    }
}

#[derive(Serialize, ToSchema)]
pub struct EditedNode {
    #[serde(flatten)]
    node: NodeView,
    /// The tree's, after the change.
    version: u64,
}

impl EditedNode {
    pub fn new(node: TreeNode, version: u64) -> EditedNode {
        EditedNode { node: node.into(), version }
    }
}
