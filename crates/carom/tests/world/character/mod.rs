//! The platformer and top-down controllers.

mod jumping;
mod loads;
mod pushing;
mod riding;
mod steps;
mod stick;
mod terrain;
mod top_down;
mod tuning;
