//! Navigation, as a game uses it.

mod bad_input;
mod follower;
mod graph;
mod grid;
mod public;
mod same_bits;
mod support;
mod trips;

#[test]
fn the_scenes_give_their_committed_hashes() {
    let hashes =
        [same_bits::from_above(), same_bits::from_the_side()].map(|hash| format!("{:016x}", hash.unwrap()));
    assert_eq!(hashes.join("\n"), include_str!("hashes.txt").trim_end().replace('\r', ""));
}
