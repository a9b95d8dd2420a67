//! The platformer and top-down controllers.

mod jumping;
mod riding;
mod terrain;
mod top_down;
mod tuning;
