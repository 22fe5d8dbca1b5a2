//! Draws and undos by consent.

use super::{Game, Offer, OfferKind, Refusal, Seat, StateConflict, Time};
use crate::rules::{BySide, Ending, Outcome, Side, message};

/// Online, between two moves. Each offer interrupts the opponent, whose clock may be running.
const MOST_DECLINED_OFFERS: u8 = 2;

impl Game {
    pub(super) fn offer(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        computer_would_draw: bool,
        now: Time,
    ) -> Result<(), Refusal> {
        self.require_under_way()?;
        let by = match kind {
            OfferKind::Draw => self.state.side_of(seat).unwrap_or(self.progress().turn),
            OfferKind::Undo => self.undo_asker(seat),
        };
        let offer = Offer { kind, by };
        if kind == OfferKind::Undo {
            self.allowed_undo(by, None)?;
        }
        if self.state.settings.seating.computer().is_some() {
            // A problem's draw has to be shown on the board.
            return if kind == OfferKind::Undo || computer_would_draw && self.state.settings.goal.is_none() {
                self.grant(offer, now)
            } else {
                Ok(())
            };
        }
        // An answer may be on its way, so an offer never takes the place of another.
        match self.state.offer {
            Some(open) if open == offer => {}
            // Two draw offers that cross on the way are an agreement.
            Some(open) if (open.kind, kind) == (OfferKind::Draw, OfferKind::Draw) => {
                self.grant(offer, now)?
            }
            Some(_) => {
                return Err(StateConflict::OfferOpen.because(message!(
                    "Another offer is open, and has to be answered first.",
                    "还有一个请求没有答复，要先等它有结果。"
                )));
            }
            None if kind == OfferKind::Draw && self.state.undo_withdrawn_by == Some(by) => {
                return Err(StateConflict::OfferOpen.because(message!(
                    "Your opponent may still be answering your request for an undo. Offer a draw after their move.",
                    "对手可能还在答复你的悔棋请求，请等对方走棋后再提和。"
                )));
            }
            None if self.state.declined[by] >= MOST_DECLINED_OFFERS => {
                return Err(StateConflict::OfferDeclined.because(message!(
                    "Your opponent has declined {MOST_DECLINED_OFFERS} offers. You can make another after the next move.",
                    "对手已经拒绝了 {MOST_DECLINED_OFFERS} 次请求，下一步棋之后才能再提。"
                )));
            }
            None => self.state.offer = Some(offer),
        }
        Ok(())
    }

    /// A move declines the opponent's offer and withdraws the mover's request for an undo. A draw is offered
    /// and the move then made (FIDE 9.1.2), so that offer stands.
    pub(super) fn settle_offer_by_move(&mut self, mover: Side) {
        self.state.declined = BySide::default();
        let own = self.state.offer.take().filter(|offer| offer.by == mover);
        self.state.offer = own.filter(|offer| offer.kind == OfferKind::Draw);
        self.state.undo_withdrawn_by =
            own.filter(|offer| offer.kind == OfferKind::Undo).map(|offer| offer.by);
    }

    pub(super) fn accept(&mut self, seat: Seat, now: Time) -> Result<(), Refusal> {
        self.grant(self.offer_to(seat)?, now)
    }

    pub(super) fn decline(&mut self, seat: Seat) -> Result<(), Refusal> {
        let offer = self.offer_to(seat)?;
        self.state.declined[offer.by] += u8::from(self.state.is_online());
        self.state.offer = None;
        Ok(())
    }

    fn offer_to(&self, seat: Seat) -> Result<Offer, Refusal> {
        self.require_under_way()?;
        self.state.offer.filter(|offer| self.state.may_move(seat, !offer.by)).ok_or_else(|| {
            StateConflict::NoOffer.because(message!(
                "No offer of your opponent's is open. Your move declines an offer, and you cannot answer your own.",
                "对手没有待答复的请求。你走棋即视为拒绝，自己的请求也不能自己答复。"
            ))
        })
    }

    fn grant(&mut self, offer: Offer, now: Time) -> Result<(), Refusal> {
        match offer.kind {
            OfferKind::Draw => self.finish(Outcome::draw(Ending::Agreement), now),
            OfferKind::Undo => self.take_back(self.allowed_undo(offer.by, None)?, now),
        }
        Ok(())
    }
}
