//! Draws and undos by consent.

use super::{Conflict, Game, Offer, OfferKind, Refusal, Seat, Time};
use crate::rules::{Ending, Outcome, message};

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
            return if kind == OfferKind::Undo || computer_would_draw {
                self.grant(offer, now)
            } else {
                Ok(())
            };
        }
        // Two draw offers that cross on the way are an agreement.
        if kind == OfferKind::Draw && self.state.offer == Some(Offer { kind, by: !by }) {
            return self.grant(offer, now);
        }
        self.state.offer = Some(offer);
        Ok(())
    }

    pub(super) fn accept(&mut self, seat: Seat, now: Time) -> Result<(), Refusal> {
        self.grant(self.offer_to(seat)?, now)
    }

    pub(super) fn decline(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.offer_to(seat)?;
        self.state.offer = None;
        Ok(())
    }

    fn offer_to(&self, seat: Seat) -> Result<Offer, Refusal> {
        self.require_under_way()?;
        self.state.offer.filter(|offer| self.state.may_move(seat, !offer.by)).ok_or_else(|| {
            Conflict::NoOffer.because(message!(
                "No offer of your opponent's is open. A move withdraws an offer, and you cannot answer your own.",
                "对手没有待答复的请求。走棋会撤回请求，自己的请求也不能自己答复。"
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
