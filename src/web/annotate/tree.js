// A record's tree of moves, with each node tied to its parent and children.

/** @import { Schemas } from "../api/types.js" */
/** @typedef {Schemas["TreeNode"] & {above?: Node, below: Node[]}} Node The main continuation is the first below. */
/** @typedef {ReturnType<typeof treeOf>} Tree */

/** @param {Schemas["Tree"]} tree */
export function treeOf({ version, nodes }) {
  /** @type {Map<string, Node>} */
  const byId = new Map();
  for (const plain of nodes) {
    const node = { ...plain, above: byId.get(plain.parent ?? ""), below: [] };
    node.above?.below.push(node);
    byId.set(node.id, node);
  }
  return { version, byId, root: /** @type {Node} */ (byId.get(nodes[0].id)) };
}

/** From the start through a node, and on along its main continuation. A node's place is its ply. @param {Node} node */
export function lineThrough(node) {
  const line = [node];
  while (line[0].above) line.unshift(line[0].above);
  for (let next = node.below[0]; next; next = next.below[0]) line.push(next);
  return line;
}

/** @param {Node} node */
export function countBelow(node) {
  const all = [...node.below];
  for (const one of all) all.push(...one.below);
  return all.length;
}

/** The nearest move on the way to a node that is an alternative to another. @param {Node} node */
export function branchOf(node) {
  let branch = node;
  while (branch.above?.below[0] === branch) branch = branch.above;
  return branch.above && branch;
}
