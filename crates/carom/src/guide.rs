//! Runs the examples in the manual as doctests.

macro_rules! pages {
    ($($page:ident),*) => {$(
        #[doc = include_str!(concat!("../../../docs/guide/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

pages!(
    vectors, motion, forces, overlap, reflection, world, steering, sight, camera, platformer, moves,
    mechanics
);

#[doc = include_str!("../../../docs/rollback.md")]
mod rollback {}
