//! The `carom` command.

#[allow(dead_code, unused_imports)]
mod output;
#[allow(dead_code, unused_imports)]
mod picture;
#[allow(dead_code, unused_imports)]
mod window;

fn main() {}
