//! The `carom` command.

#![forbid(unsafe_code)]

mod commands;
mod demos;
mod game;
mod host;
mod inputs;
mod picture;
#[cfg(not(target_arch = "wasm32"))]
mod search;
mod settings;
mod text;
mod timeline;
mod view;
mod window;

fn main() -> std::process::ExitCode {
    commands::run().unwrap_or_else(|error| host::output::fail(&error).into())
}
