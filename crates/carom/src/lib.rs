//! 2D game physics.
