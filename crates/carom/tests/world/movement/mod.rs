//! Moves, and moving platforms.

mod movers;
mod moves;
mod one_way;
mod responses;
mod seams;
mod surfaces;
