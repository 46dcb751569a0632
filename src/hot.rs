//! Hot functions are compiled twice, and the version with bit-counting instructions is picked at run time.

macro_rules! hot {
    (@ [$($signature:tt)*] $body:block) => {
        // A version that is inlined would bring its prologue into every call of the other.
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"), attrs(inline(never)))]
        #[inline(always)]
        $($signature)* {
            // The portable version of a generic function is always inlined, so its body must stand apart.
            $crate::hot::run::<{ multiversion::target::target_cfg_f!(target_feature = "avx2") && !$crate::hot::HAS_ONE_VERSION }, _>(
                #[inline(always)]
                move || $body,
            )
        }
    };
    (@ [$($signature:tt)*] $next:tt $($rest:tt)+) => { hot!(@ [$($signature)* $next] $($rest)+); };
    ($($function:tt)+) => { hot!(@ [] $($function)+); };
}

/// A build for a processor that has all the instructions uses only the portable version.
pub(crate) const HAS_ONE_VERSION: bool = cfg!(all(
    target_feature = "avx2",
    target_feature = "bmi1",
    target_feature = "bmi2",
    target_feature = "lzcnt",
    target_feature = "popcnt"
));

/// Runs some code in its place, or in a function of its own.
#[inline(always)]
pub(crate) fn run<const IN_PLACE: bool, R>(code: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn apart<R>(code: impl FnOnce() -> R) -> R {
        code()
    }
    if IN_PLACE { code() } else { apart(code) }
}
