//! The cost of compiling Carom and rapier from nothing.

use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

use super::ratio;
use crate::report::{Figure, Target};

pub fn build() -> Vec<Figure> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/carom");
    let carom = clean_build(&format!("carom = {{ path = {library:?} }}"));
    let rapier = clean_build("rapier2d = \"0.36\"");
    vec![ratio("Clean release build, over rapier2d's", carom, rapier, Target::AtMost(0.25))]
}

/// CPU seconds to build an empty crate with this one dependency, at the versions in our lock file.
fn clean_build(dependency: &str) -> f64 {
    let folder = env::temp_dir().join(format!("carom-clean-build-{}", process::id()));
    let manifest = format!("[package]\nname = \"empty\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n");
    fs::create_dir_all(folder.join("src"))
        .and_then(|()| fs::write(folder.join("src/lib.rs"), ""))
        .and_then(|()| fs::write(folder.join("Cargo.toml"), manifest))
        .and_then(|()| fs::write(folder.join("Cargo.lock"), include_str!("../../Cargo.lock")))
        .expect("the temporary folder is writable");
    let before = seconds_of_children();
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--offline", "--quiet", "--target-dir", "target"])
        // A compiler cache would make the build anything but clean.
        .env("RUSTC_WRAPPER", "")
        .current_dir(&folder)
        .status();
    let seconds = seconds_of_children() - before;
    fs::remove_dir_all(&folder).expect("the temporary folder can be removed");
    assert!(status.is_ok_and(|status| status.success()), "cargo could not build {dependency}");
    seconds
}

#[cfg(unix)]
fn seconds_of_children() -> f64 {
    // SAFETY: all zeroes is a valid `rusage`, and `getrusage` only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 * 1e-6).sum()
}

/// Without `getrusage`, the wall clock stands in.
#[cfg(not(unix))]
fn seconds_of_children() -> f64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0.0, |time| time.as_secs_f64())
}
