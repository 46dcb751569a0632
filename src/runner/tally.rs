//! Results that add. They hold integers, so the order of addition cannot matter.

use crate::stats::{Distinct, Ratio};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

/// `add` is associative and commutative, and the default value changes nothing.
pub(crate) trait Tally: Default + Send + Serialize + DeserializeOwned {
    fn add(&mut self, other: Self);
}

/// Declares a struct of tallies as a tally.
macro_rules! tally {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $type,)*
        }

        impl $crate::runner::Tally for $name {
            fn add(&mut self, other: Self) {
                $($crate::runner::Tally::add(&mut self.$field, other.$field);)*
            }
        }
    };
}
pub(crate) use tally;

impl Tally for u64 {
    fn add(&mut self, other: Self) {
        *self += other;
    }
}

impl<T: Tally, const N: usize> Tally for [T; N]
where
    Self: Default + Serialize + DeserializeOwned,
{
    fn add(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(sum, part)| sum.add(part));
    }
}

impl<K: Ord + Send + Serialize + DeserializeOwned, T: Tally> Tally for BTreeMap<K, T> {
    fn add(&mut self, other: Self) {
        other.into_iter().for_each(|(key, part)| self.entry(key).or_default().add(part));
    }
}

impl Tally for Distinct {
    fn add(&mut self, other: Self) {
        self.add(other);
    }
}

impl Tally for Ratio {
    fn add(&mut self, other: Self) {
        self.add(other);
    }
}

/// The `N` smallest different items seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best<T, const N: usize = 1>(Vec<T>);

impl<T, const N: usize> Default for Best<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord, const N: usize> Best<T, N> {
    pub fn offer(&mut self, item: T) {
        if let Err(index) = self.0.binary_search(&item)
            && index < N
        {
            self.0.insert(index, item);
            self.0.truncate(N);
        }
    }

    pub fn items(&self) -> &[T] {
        &self.0
    }
}

impl<T: Ord + Send + Serialize + DeserializeOwned, const N: usize> Tally for Best<T, N> {
    fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|item| self.offer(item));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Dice;

    tally! {
        struct Every {
            counts: [u64; 3],
            by_key: BTreeMap<u8, [u64; 2]>,
            best: Best<u8, 3>,
            distinct: Distinct,
        }
    }

    fn random(dice: &mut Dice) -> Every {
        let mut tally = Every {
            distinct: Distinct::of((0..dice.below(4000)).map(|_| dice.bits() & 0xfff7 << 48)),
            ..Every::default()
        };
        for _ in 0..dice.below(6) {
            tally.counts[dice.below(3)] += 1;
            tally.by_key.entry(dice.below(4) as u8).or_default()[dice.below(2)] += 1;
            tally.best.offer(dice.below(9) as u8);
        }
        tally
    }

    #[test]
    fn tallies_add_in_any_order_and_grouping() {
        let sum = |mut one: Every, other: &Every| {
            one.add(other.clone());
            one
        };
        let mut dice = Dice::new(3);
        for _ in 0..200 {
            let [a, b, c] = [(); 3].map(|()| random(&mut dice));
            assert_eq!(sum(sum(a.clone(), &b), &c), sum(a.clone(), &sum(b.clone(), &c)));
            assert_eq!(sum(a.clone(), &b), sum(b, &a));
            assert_eq!(sum(Every::default(), &a), a);
        }
    }
}
