//! Prints a hash of the ways found in each test scene. `.ci/determinism` compares them among builds.

#[path = "../tests/navigation/same_bits.rs"]
mod scenes;

/// Exported so that a WebAssembly host, which gives the program no output, can call it.
#[unsafe(no_mangle)]
pub extern "C" fn scene_hash(scene: u32) -> u64 {
    if scene == 0 { scenes::from_above() } else { scenes::from_the_side() }
        .expect("the scenes make only valid calls")
}

#[expect(clippy::disallowed_macros, reason = "this is a program")]
fn main() {
    for scene in 0..2 {
        println!("{:016x}", scene_hash(scene));
    }
}
