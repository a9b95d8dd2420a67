//! Prints a hash of every step of each test scene. `.ci/determinism` compares them among builds.

#[path = "../tests/same_bits/scenes.rs"]
mod scenes;

/// Exported so that a WebAssembly host, which gives the program no output, can call it.
#[unsafe(no_mangle)]
pub extern "C" fn scene_hash(scene: u32) -> u64 {
    match scene {
        0 => scenes::seekers(10_000),
        1 => scenes::playground(6000),
        2 => scenes::crowd(60),
        _ => scenes::workshop(3000),
    }
    .expect("the scenes make only valid calls")
}

fn main() {
    for scene in 0..4 {
        println!("{:016x}", scene_hash(scene));
    }
}
