//! A position as it is read, part by part.

use super::Position;
use super::token::{Complaint, MUD, Token};
use crate::board::{Bitboard, MOST_SQUARES, Side, Square};
use crate::rules::{Kind, Rules};

#[derive(Default)]
pub(super) struct Parts {
    pieces: Vec<(Square, Side, Kind, u8)>,
    hands: Vec<(Side, Kind)>,
    terrain: [Bitboard; 3],
}

impl Parts {
    /// Only a piece and mud may share a square.
    pub fn add(&mut self, token: Token) -> Result<(), Complaint> {
        let ([walls, water, mud], pieces) = (self.terrain, self.pieces.iter().map(|piece| piece.0).collect());
        let (square, taken) = match token {
            Token::Piece(square, ..) => (square, pieces),
            Token::Terrain(square, MUD) => (square, mud),
            Token::Terrain(square, _) => (square, mud | pieces),
            Token::InHand(..) if self.hands.len() == MOST_SQUARES - 1 => {
                return Err((
                    format!("the hands hold more than {} pieces", self.hands.len()),
                    "remove some".to_owned(),
                ));
            }
            Token::InHand(side, kind) => {
                self.hands.push((side, kind));
                return Ok(());
            }
        };
        if (taken | walls | water).contains(square) {
            return Err((format!("{square} is used twice"), "move one of the two to a free square".to_owned()));
        }
        match token {
            Token::Piece(square, side, kind, health) => self.pieces.push((square, side, kind, health)),
            Token::Terrain(square, terrain) => self.terrain[terrain] |= square.bit(),
            Token::InHand(..) => {}
        }
        Ok(())
    }

    pub fn position(&self, rules: &Rules, turn: Side) -> Position {
        let [walls, water, mud] = self.terrain;
        let pieces = self.pieces.iter().map(|&(square, side, kind, _)| (square, side, kind));
        let mut position = Position::new(rules, turn, walls, pieces);
        if (water | mud).any() {
            position = position.with_terrain(rules, walls, water, mud);
        }
        for &(square, _, _, health) in self.pieces.iter().filter(|piece| piece.3 < rules.piece(piece.2).health()) {
            position = position.with_health(rules, square, health);
        }
        self.hands.iter().fold(position, |held, &(side, kind)| held.with_hand(side, kind, held.in_hand(side, kind) + 1))
    }
}
