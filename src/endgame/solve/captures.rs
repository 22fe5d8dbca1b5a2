//! The value of each position's best capture, from the smaller tables, which are loaded one at a time.

use super::rays::{Time, rays};
use super::{Load, drawn_rows, each_row, legal_lanes};
use crate::endgame::index::{Lane, Lanes, Layout, Row, Scene};
use crate::endgame::value::Manner;
use crate::endgame::{Crew, Material, TableError, Value};
use crate::rules::Side;
use crate::rules::xiangqi::{Kind, Piece, Points, Square, palace};

/// A legal position without a capture is given as lost on the spot, which any other move will better.
pub fn best(
    layout: &Layout,
    turn: Side,
    legal: &[Lanes],
    load: Load,
    crew: &Crew,
) -> Result<Vec<Row>, TableError> {
    let mut values = drawn_rows(layout.rows)?;
    each_row(crew, &mut values, |row, values| {
        legal[row].for_each(|lane| values[lane.index()] = Value::NO_MOVES)
    })?;
    for victim in layout.table.pieces().filter(|piece| piece.side != turn) {
        let sequel = Sequel::load(layout.table, victim, load, crew)?;
        each_row(crew, &mut values, |row, values| {
            if legal[row].exist() {
                sequel.offer_captures(&layout.scene(row), legal[row], values);
            }
        })?;
    }
    Ok(values)
}

/// The positions that follow the capture of one kind of piece.
struct Sequel {
    victim: Piece,
    material: Material,
    layout: Layout,
    values: Vec<Row>,
    legal: Vec<Lanes>,
}

impl Sequel {
    fn load(table: Material, victim: Piece, load: Load, crew: &Crew) -> Result<Sequel, TableError> {
        let material = table.without(victim);
        let layout = Layout::of(material)?;
        let half = if material == layout.table { victim.side } else { !victim.side };
        let values = if material.is_dead() { drawn_rows(layout.rows)? } else { load(layout.table, half)? };
        let legal = legal_lanes(&layout, half, crew)?;
        Ok(Sequel { victim, material, layout, values, legal })
    }

    fn offer_captures(&self, scene: &Scene, legal: Lanes, values: &mut Row) {
        let (side, victims) = (!self.victim.side, scene.points(self.victim));
        scene.attacks(side, victims, |captor, from, to, lanes| {
            self.offer(scene, (captor, from, to), (lanes & legal).map(|lane| (lane, lane)), values);
        });

        let general = Piece { side, kind: Kind::General };
        for to in victims & palace(side) {
            for from in rays(general, Time::Backwards)[to.index()].iter().map(|ray| ray.squares[0]) {
                let lanes = Lanes::with_general_on(from) & legal;
                let steps = lanes.filter_map(|lane| Some((lane, lane.with_general(side, to)?)));
                self.offer(scene, (general, from, to), steps, values);
            }
        }
    }

    /// `lanes` gives each lane in which the capture is possible, with the lane that it leads to.
    fn offer(
        &self,
        scene: &Scene,
        (captor, from, to): (Piece, Square, Square),
        lanes: impl Iterator<Item = (Lane, Lane)>,
        values: &mut Row,
    ) {
        let points_after = |piece| match scene.points(piece) {
            points if piece == captor => points & !Points::of(from) | Points::of(to),
            points => points & !Points::of(to),
        };
        let Some(address) = self.layout.locate(self.material, points_after) else { return };
        let (legal, replies) = (self.legal[address.row()], &self.values[address.row()]);
        for (before, after) in lanes.map(|(before, after)| (before, address.lane(after))) {
            if legal.has(after) {
                let best = &mut values[before.index()];
                *best = replies[after.index()].before(Manner::Capture).max(*best);
            }
        }
    }
}
