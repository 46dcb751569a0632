//! Prices that follow what each piece adds to an army.

use super::model::Model;
use super::shop::{Shop, count};
use crate::rules::{Kind, Piece};
use crate::stats::material::Exchange;
use crate::stats::{Confidence, Interval};

/// A price that is off by less than this factor stays.
const TOLERANCE: f64 = 1.1;
/// A piece that adds next to nothing still takes a square, and must not come for free.
const LOWEST_RATIO: f64 = 0.25;
/// The rise for a piece that fills the best army even at its measured worth.
const SURCHARGE: f64 = 1.15;

/// What each piece for sale is worth in listed points, if more material surely wins more games.
pub(super) fn worths(shop: &Shop, model: &Model) -> Vec<Option<Interval>> {
    let prices = Vec::from_iter(shop.kinds.iter().map(|&kind| shop.rules.piece(kind).value()));
    let exchange = Exchange::new(&model.fit, &prices, &vec![1; prices.len()], TOLERANCE);
    let helps = prices.len() > 1 && model.fit.elo(|_| 1.0, Confidence::USUAL).low > 0.0;
    let worth = |piece| Some(exchange.ratio(piece, Confidence::USUAL).filter(|_| helps)?.times(prices[piece]));
    (0..prices.len()).map(worth).collect()
}

/// Each piece's proposed price. `surcharges` names a kind once for each search whose best army it filled.
pub(super) fn proposed(shop: &Shop, worths: &[Option<Interval>], surcharges: &[Kind]) -> Vec<f64> {
    let budget = shop.budget as f64 / Piece::POINT as f64;
    let price = |(&kind, worth): (&Kind, &Option<Interval>)| {
        let listed = shop.rules.piece(kind).value();
        let Some(worth) = *worth else { return listed };
        let is_off = !worth.contains(listed) && !(1.0 / TOLERANCE..=TOLERANCE).contains(&(worth.value / listed));
        // At just its worth, it would be as good a buy as any other, and might well fill the best army again, if two fit.
        let price = match count(surcharges, kind) * usize::from(2.0 * worth.value <= budget) {
            0 if is_off => rounded(worth.value.max(LOWEST_RATIO * listed), f64::round),
            0 => listed,
            times => rounded(worth.value.max(LOWEST_RATIO * listed) * SURCHARGE.powi(times as i32), f64::ceil),
        };
        price.min(budget).clamp(*Piece::VALUES.start(), *Piece::VALUES.end())
    };
    shop.kinds.iter().zip(worths).map(price).collect()
}

/// To a step that a designer might write, and that is at most a quarter of the price: 0.7, 1.2, 2.5, 7 or 12.
fn rounded(price: f64, round: fn(f64) -> f64) -> f64 {
    let power = libm::log10(price).floor() as i32;
    let tenths = price / 10f64.powi(power - 1);
    let step = [(20.0, 1.0), (50.0, 5.0)].iter().find(|(below, _)| tenths < *below).map_or(10.0, |it| it.1);
    // By way of text, so that 0.7 is the number that a rule file would give.
    format!("{}e{}", round(tenths / step - 1e-9) * step, power - 1).parse().unwrap_or(price)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_round_numbers() {
        let prices = [0.68, 1.23, 2.6, 6.8, 9.7, 12.4, 333.0].map(|price| rounded(price, f64::round));
        assert_eq!(prices, [0.7, 1.2, 2.5, 7.0, 10.0, 12.0, 350.0]);
        assert_eq!([3.0, 3.01].map(|price| rounded(price, f64::ceil)), [3.0, 3.5]);
    }
}
