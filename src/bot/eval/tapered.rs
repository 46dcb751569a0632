use std::ops::{Add, AddAssign, Mul, Sub};

/// A score for the middle game and one for the end game, in one word so that both are added at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tapered(i64);

impl Tapered {
    pub const fn new(middle: i32, end: i32) -> Self {
        Self(((end as i64) << 32) + middle as i64)
    }

    /// The sum of weights, each times its measure.
    pub fn sum(terms: &[(Self, f64)]) -> Self {
        let total = |half: fn(Self) -> i32| terms.iter().map(|&(weight, by)| f64::from(half(weight)) * by).sum::<f64>();
        Self::new(total(Self::middle).round() as i32, total(Self::end).round() as i32)
    }

    #[inline(always)]
    pub fn middle(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn end(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    /// `phase` runs from 0 in the end game to 256.
    #[inline(always)]
    pub fn at(self, phase: i32) -> i32 {
        (self.middle() * phase + self.end() * (256 - phase)) / 256
    }
}

impl From<[i16; 2]> for Tapered {
    #[inline(always)]
    fn from([middle, end]: [i16; 2]) -> Self {
        Self::new(middle.into(), end.into())
    }
}

impl Add for Tapered {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<N: Into<i64>> Mul<N> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: N) -> Self {
        Self(self.0 * times.into())
    }
}
