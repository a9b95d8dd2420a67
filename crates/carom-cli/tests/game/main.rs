//! The game, tested through the real `carom` binary.

mod check;
mod command;
mod demos;
mod files;
mod rules;
mod support;
