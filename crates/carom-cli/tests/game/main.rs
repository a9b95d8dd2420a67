//! The game, tested through the real `carom` binary.

mod art;
mod check;
mod command;
mod demos;
mod files;
mod first_release;
mod hunting;
mod inspect;
mod replays;
mod rules;
mod support;
mod verdicts;
mod whole_games;
