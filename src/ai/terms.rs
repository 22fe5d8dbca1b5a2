//! Names for the places in a list of weights or inputs.

/// Names the terms of an evaluation. Each becomes the index of the first of its places.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $length:expr,)*) => {
        const TERMS: &[(&str, usize)] = &[$((stringify!($name), $length)),*];
        terms!(@from 0; $($(#[$doc])* $name: $length,)*);
    };
    (@from $first:expr;) => {};
    (@from $first:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $first;
        terms!(@from $name + $length; $($rest)*);
    };
}
pub(super) use terms;

pub const fn count_places(terms: &[(&str, usize)]) -> usize {
    match terms {
        [] => 0,
        [(_, length), rest @ ..] => *length + count_places(rest),
    }
}
