//! Moves, and moving platforms.

mod movers;
mod moves;
mod one_way;
mod seams;
mod surfaces;
