//! Runs the examples in the guide as doctests.

macro_rules! pages {
    ($($page:ident),*) => {$(
        #[doc = include_str!(concat!("../../../docs/guide/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

pages!(vectors, motion, forces, overlap, reflection, world, steering, sight, camera, platformer);
