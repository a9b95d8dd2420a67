//! Moves, and moving platforms.

mod carrying;
mod movers;
mod moves;
mod one_way;
mod responses;
mod seams;
mod surfaces;
