//! Jump chains, followed depth first.

use super::limit::{MOST_MOVES, TooManyMoves, Visited};
use super::{Move, Position};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square, lines};
use crate::rules::KindTables;
use crate::rules::{Kind, Rules};

/// Chains are short in nearly every position, and remembering their states would cost more than it saves.
const HOPS_BEFORE_REMEMBERING: usize = 64;
const MOST_STATES: usize = 10 * MOST_MOVES;

pub(super) struct Chains<'a, G: Geometry, const HINDERED: bool> {
    rules: &'a Rules<G>,
    side: Side,
    kind: Kind,
    /// Those of `kind`.
    tables: &'a KindTables<G>,
    enemies: Bitboard<G>,
    /// Chains over other enemies are not followed, though they still forbid a chain to end.
    wanted: Bitboard<G>,
    /// Victims stay in here until the move ends. The start square does not.
    blocked: Bitboard<G>,
    /// Where no hop may end. Unless `HINDERED`, that is where none may pass.
    closed: Bitboard<G>,
    path: BySquare<G, Square<G>>,
    hops: usize,
    visited: &'a mut Visited<G>,
}

impl<'a, G: Geometry, const HINDERED: bool> Chains<'a, G, HINDERED> {
    #[inline(always)]
    pub fn new(
        rules: &'a Rules<G>,
        position: &Position<G>,
        side: Side,
        from: Square<G>,
        visited: &'a mut Visited<G>,
    ) -> Self {
        let blocked = (position.blocked() | !rules.tables.board) ^ from.bit();
        let kind = position.kind_on(from);
        let mut chains = Self {
            rules,
            side,
            kind,
            tables: rules.tables.kind(side, kind),
            enemies: position.side(!side),
            wanted: Bitboard::FULL,
            blocked,
            closed: blocked & Bitboard::all_if(HINDERED),
            path: BySquare::filled(from),
            hops: 0,
            visited,
        };
        if HINDERED {
            chains.enemies &= !position.immune_to(rules, kind, chains.enemies);
            chains.closed |= !chains.tables.confines;
            chains.blocked &= !(position.water() & Bitboard::all_if(rules.tables.traits[kind.index()].flies));
        }
        chains
    }

    /// Where a hop from a square over a victim may end.
    #[inline(always)]
    fn landings_behind(&self, at: Square<G>, victim: Square<G>, flies: bool) -> Bitboard<G> {
        let behind = lines::beyond(at, victim);
        !(if HINDERED { self.closed } else { self.blocked })
            & if flies { lines::up_to(behind, self.blocked, victim > at) } else { behind & lines::ring(victim) }
    }

    /// Keeps to the chains that take only some of these enemies.
    pub fn within(self, wanted: Bitboard<G>) -> Self {
        Self { wanted, ..self }
    }

    /// Visits each finished chain with the jumper's kind at its end, and the squares that it stood on.
    #[inline(always)]
    pub fn each(&mut self, mut visit: impl FnMut(Move<G>, Kind, &[Square<G>])) -> Result<(), TooManyMoves> {
        let start = Move::new(self.path[0], self.path[0], Bitboard::EMPTY);
        match self.jumpable(start) {
            none if none.is_empty() => Ok(()),
            victims => self.hop(start, victims, 1, &mut visit),
        }
    }

    #[inline(always)]
    fn kind_in(&self, chain: Move<G>) -> Kind {
        chain.promotion.unwrap_or(self.kind)
    }

    #[inline(always)]
    fn tables_in(&self, chain: Move<G>) -> &'a KindTables<G> {
        chain.promotion.map_or(self.tables, |kind| self.rules.tables.kind(self.side, kind))
    }

    /// The enemies that a chain could jump next.
    #[inline(always)]
    fn jumpable(&self, chain: Move<G>) -> Bitboard<G> {
        let tables = self.tables_in(chain);
        let (at, standing) = (chain.to, self.enemies & !chain.victims);
        let masks = tables.jumps[at.index()];
        let near = (masks.short & standing) | lines::queen_attacks_among(at, self.blocked, masks.flying & standing);
        let mut jumpable = Bitboard::EMPTY;
        for victim in near {
            let looks_further = HINDERED && masks.flying.contains(victim);
            jumpable |= victim.bit() & Bitboard::all_if(self.landings_behind(at, victim, looks_further).any());
        }
        jumpable & Bitboard::all_if(jumpable.any() && chain.victims.len() < tables.max_captures)
    }

    #[inline(always)]
    fn hop(
        &mut self,
        chain: Move<G>,
        victims: Bitboard<G>,
        depth: usize,
        visit: &mut impl FnMut(Move<G>, Kind, &[Square<G>]),
    ) -> Result<(), TooManyMoves> {
        if !self.is_new(chain)? {
            return Ok(());
        }
        let (rules, kind, at) = (self.rules, self.kind_in(chain), chain.to);
        let (tables, piece) = (self.tables_in(chain), rules.piece(kind));
        let promotes_on =
            tables.promotion_zone & Bitboard::all_if(piece.promotes_mid_chain && chain.promotion.is_none());
        for victim in victims & self.wanted {
            let flies = tables.jumps[at.index()].flying.contains(victim);
            let landings = self.landings_behind(at, victim, flies);
            // Most jumps have one landing and no promotion, and need none of the loops below.
            if let Some(to) = landings.first().filter(|_| !flies && (promotes_on & landings).is_empty()) {
                self.path[depth % G::WRAP] = to;
                let longer = Move { to, victims: chain.victims | victim.bit(), ..chain };
                match self.jumpable(longer) {
                    none if none.is_empty() => visit(longer, kind, &self.path[..=depth % G::WRAP]),
                    next => follow(self, longer, next, depth + 1, visit)?,
                }
                continue;
            }
            // The chain may end behind this victim only if it can go on from no landing.
            for ending in [false, true] {
                let mut went_on = false;
                for to in landings {
                    self.path[depth % G::WRAP] = to;
                    let promotions = if promotes_on.contains(to) { &piece.promotes[..] } else { &[] };
                    for choice in 0..promotions.len().max(1) {
                        let promotion = promotions.get(choice).copied().or(chain.promotion);
                        let longer = Move { to, victims: chain.victims | victim.bit(), promotion, ..chain };
                        if ending {
                            visit(longer, self.kind_in(longer), &self.path[..=depth % G::WRAP]);
                            continue;
                        }
                        let next = self.jumpable(longer);
                        if next.any() {
                            went_on = true;
                            follow(self, longer, next, depth + 1, visit)?;
                        }
                    }
                }
                if went_on {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn is_new(&mut self, chain: Move<G>) -> Result<bool, TooManyMoves> {
        self.hops += 1;
        if self.hops < HOPS_BEFORE_REMEMBERING {
            return Ok(true);
        }
        if self.hops == HOPS_BEFORE_REMEMBERING {
            self.visited.states.clear();
        }
        if self.visited.count > MOST_STATES {
            return Err(TooManyMoves);
        }
        let is_new = self.visited.states.insert((chain.victims, chain.to, chain.promotion));
        self.visited.count += usize::from(is_new);
        Ok(is_new)
    }
}

hot!(
    /// The recursion. Most chains end after their first hop, which is inlined into the caller.
    fn follow<G: Geometry, const HINDERED: bool>(
        chains: &mut Chains<G, HINDERED>,
        chain: Move<G>,
        victims: Bitboard<G>,
        depth: usize,
        visit: &mut impl FnMut(Move<G>, Kind, &[Square<G>]),
    ) -> Result<(), TooManyMoves> {
        chains.hop(chain, victims, depth, visit)
    }
);
