//! The `carom` command.

#![deny(unsafe_code)]

mod commands;
mod demos;
mod host;
mod json;
mod picture;
mod view;
mod window;

fn main() -> std::process::ExitCode {
    commands::run().unwrap_or_else(|error| host::output::fail(&error).into())
}
