//! Lists of games, by any criteria and in any order.

use std::collections::HashMap;

use super::Catalog;
use super::finding::{Found, Scope};
use crate::game::{CollectionId, Game, PlayerId, Summary};
use crate::index::{Arrival, Criteria, Order};
use crate::service::{Cursor, GameFilter, Page, PageRequest, Proven, Result, Seated, Viewer};

#[derive(Clone, Debug, Default)]
pub struct Search {
    /// With those under it. Without one, all the viewer's own games.
    pub collection: Option<CollectionId>,
    pub criteria: Criteria,
    pub order: Order,
}

pub struct Hit {
    pub seated: Seated<Summary>,
    /// Of the position that was looked for.
    pub arrival: Option<Arrival>,
}

pub struct Listing {
    pub page: Page<Hit>,
    pub total: Option<u64>,
}

impl Search {
    /// If the columns by which games are listed can answer it.
    fn as_filter(&self) -> Option<GameFilter> {
        let Criteria { variant, mode, status, your_turn, .. } = self.criteria;
        (self.collection.is_none() && self.order == Order::Created && !self.criteria.needs_index())
            .then_some(GameFilter { variant, mode, status, your_turn })
    }
}

impl Hit {
    /// `None` if a replay shows that the index was deceived by a hash, or that the game has changed since.
    fn confirmed(seated: Seated<Game>, Criteria { position, material, .. }: &Criteria) -> Option<Hit> {
        let history = seated.game.history();
        let arrival = position.as_ref().map(|position| position.found_in(history));
        let holds =
            arrival != Some(None) && material.as_ref().is_none_or(|material| material.stood_in(history));
        holds.then(|| Hit { arrival: arrival.flatten(), seated: seated.map(|game| game.summary()) })
    }
}

impl Catalog {
    pub async fn search(
        &self,
        viewer: &Viewer,
        search: &Search,
        page: &PageRequest,
        counts: bool,
    ) -> Result<Listing> {
        if let (Viewer::Player(caller), Some(filter), false) = (viewer, search.as_filter(), counts) {
            let Page { items, damaged, next } =
                self.games.list(&Proven::try_from(caller.clone())?, &filter, page).await?;
            let items = items.into_iter().map(|seated| Hit { seated, arrival: None }).collect();
            return Ok(Listing { page: Page { items, damaged, next }, total: None });
        }
        let mut scope = self.scope(viewer, search.collection.as_ref()).await?;
        let Found { hits, damaged } = self.find(&scope, &search.criteria, search.order.detail()).await?;
        let (total, limit) = (counts.then(|| hits.games.len()), usize::from(page.limit));

        let (order, runs, after) =
            (search.order, scope.runs.take(), (page.after.rank, page.after.id.parse().unwrap_or(0)));
        let sort = move || {
            Vec::from_iter(
                order.sort(hits, runs.as_deref()).skip_while(|&place| place >= after).take(limit + 1),
            )
        };
        let places = self.in_pool(&scope.holder, sort).await?;
        let next = places
            .get(limit)
            .and(places.get(limit - 1))
            .map(|&(rank, game)| Cursor { rank, id: game.to_string() });
        let numbers = Vec::from_iter(places.into_iter().take(limit).map(|(_, game)| game));

        let (mut loaded, mut unreadable) = self.load_hits(&scope, &search.criteria, numbers.clone()).await?;
        if page.after == Cursor::default() {
            unreadable.extend(damaged.into_iter().take(limit).map(|(_, id)| id));
        }
        let items = numbers.iter().filter_map(|number| loaded.remove(number)).collect();
        Ok(Listing { page: Page { items, damaged: unreadable, next }, total })
    }

    /// The owner and the numbers of all that a search finds, in its order. Damaged games are among them.
    pub(in crate::service) async fn search_whole(
        &self,
        viewer: &Viewer,
        search: &Search,
    ) -> Result<(PlayerId, Vec<u32>)> {
        let scope = self.scope(viewer, search.collection.as_ref()).await?;
        let Found { mut hits, damaged } = self.find(&scope, &search.criteria, search.order.detail()).await?;
        hits.games.extend(damaged.into_iter().map(|(number, _)| number));
        let (order, Scope { holder, owner, runs, .. }) = (search.order, scope);
        let sort = move || order.sort(hits, runs.as_deref()).map(|(_, game)| game).collect();
        Ok((owner, self.in_pool(&holder, sort).await?))
    }

    /// By their numbers, with the ids of those that cannot be read.
    pub(super) async fn load_hits(
        &self,
        scope: &Scope,
        criteria: &Criteria,
        numbers: Vec<u32>,
    ) -> Result<(HashMap<u32, Hit>, Vec<String>)> {
        let games = self.fetch(&scope.holder, &scope.owner, numbers).await?;
        let (owner, is_own, criteria) = (scope.owner.clone(), scope.is_own, criteria.clone());
        let read = move || {
            let (mut hits, mut damaged) = (HashMap::new(), Vec::new());
            for game in games {
                let (number, id) = (game.number, game.id.clone());
                match game.read(&owner) {
                    Ok(seated) => {
                        let seated = Seated { seat: seated.seat.filter(|_| is_own), ..seated };
                        hits.extend(Hit::confirmed(seated, &criteria).map(|hit| (number, hit)));
                    }
                    Err(error) => {
                        tracing::error!(id, %error, "left out of a list");
                        damaged.push(id);
                    }
                }
            }
            (hits, damaged)
        };
        self.in_pool(&scope.holder, read).await
    }
}
