//! The checker as a library. The command's tests cover what it can solve.

use carom_check::{Ending, Error, Findings, Limits, Verdict, check};
use carom_game::{DEFAULT_HZ, Game, Settings, Start};
use carom_levels::Loader;

fn search(start: Start, stops: bool) -> Result<Findings, Error> {
    let level = Loader::new().read_alone("level", b"........\n.......G\n########").unwrap();
    let game = Game::new(level.into(), &Settings::default(), DEFAULT_HZ, start).unwrap();
    check(&game, Limits { should_stop: &|| stops, bytes: 1 << 24, whole_area: false }, |_| {})
}

#[test]
fn the_caller_decides_when_time_is_up() {
    let [whole, stopped] = [false, true].map(|stops| search(Start::Anywhere, stops).unwrap());
    assert_eq!((whole.verdict, stopped.verdict), (Verdict::Solved, Verdict::OutOfBudget));
    assert!(whole.ending == Ending::Finished && stopped.ending == Ending::OutOfTime);
}

#[test]
fn a_game_without_a_player_is_an_error() {
    assert!(matches!(search(Start::Nobody, false), Err(Error::NoPlayer)));
}
