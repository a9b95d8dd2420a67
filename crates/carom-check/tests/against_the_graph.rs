//! What a `PlatformGraph` misses of the ground that the checker gets to, on levels that are not in the project.
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros,
    reason = "it is a survey"
)]

use std::collections::BTreeSet;
use std::path::PathBuf;

use carom::Vec2;
use carom_check::{AREA_CELL, Limits, Search};
use carom_game::{DEFAULT_HZ, Game, Mode, Settings, Start, layer};
use carom_levels::Loader;
use carom_navigation::{GraphOptions, PlatformGraph};

const MOST_STATES: u64 = 4000;

/// The graph's places in the cells that the checker has been in, each with whether the graph has a route to it.
fn places_of(game: &Game) -> Vec<(Vec2, bool)> {
    let mut search = Search::new(game, Limits { bytes: 1 << 30, whole_area: true }).unwrap();
    let findings = loop {
        let is_spent = search.progress().states > MOST_STATES;
        if let Some(findings) = search.advance(&|| is_spent).unwrap() {
            break findings;
        }
    };
    let (stage, player) = (game.stage(), game.player().unwrap());
    let options =
        GraphOptions::default().layers(layer::PLAYER).mask(layer::GROUND).hazard_layers(layer::HAZARD);
    let tuning = player.platformer().unwrap().tuning();
    let graph =
        PlatformGraph::new(game.world(), player.bounds(), tuning, options.area(stage.bounds)).unwrap();
    let (reached, area) =
        (graph.reachable(player.bounds().center()).unwrap(), BTreeSet::from_iter(findings.area));
    let cell = |at: Vec2| [at.x, at.y].map(|length| (length / (AREA_CELL * stage.unit)).floor() as i32);
    graph.places().filter(|&at| area.contains(&cell(at))).map(|at| (at, reached.contains(&at))).collect()
}

#[test]
#[ignore = "needs a list of level files, in CAROM_LEVELS"]
fn a_graph_has_routes_to_the_ground_that_the_checker_gets_to() {
    let files = std::env::var("CAROM_LEVELS").expect("CAROM_LEVELS lists files, as PATH does");
    let open = |path: PathBuf| Loader::new().open_all(path).unwrap_or_default();
    // For levels of terrain alone, and for those with more: the places, and those with a route.
    let mut totals = [[0; 2]; 2];
    for level in std::env::split_paths(&files).flat_map(open).filter(|level| !level.looks_top_down()) {
        let (name, start) =
            (level.full_name(), level.player().map_or(Start::Anywhere, |it| Start::At(it.feet())));
        let game = Game::new(level.clone().into(), &Settings::default(), DEFAULT_HZ, start);
        let Some(game) =
            game.ok().filter(|it| it.player().is_some() && it.stage().settings.mode == Mode::Platformer)
        else {
            continue;
        };
        let (places, stage) = (places_of(&game), game.stage());
        let aids = [
            stage.props.len(),
            stage.mechanisms.springs.len(),
            stage.mechanisms.teleports.len(),
            stage.mechanisms.locks.len(),
            game.enemies().len(),
        ];
        let missed =
            Vec::from_iter(places.iter().filter(|place| !place.1).map(|place| <[f32; 2]>::from(place.0)));
        println!(
            "{name}: {} of {} missed; {aids:?} movers or crates, springs, teleports, locks, enemies; {:?}",
            missed.len(),
            places.len(),
            &missed[..missed.len().min(8)]
        );
        let total = &mut totals[usize::from(aids != [0; 5])];
        *total = [total[0] + places.len(), total[1] + places.len() - missed.len()];
    }
    println!(
        "Places and those with a route: {:?} on terrain alone, and {:?} with more",
        totals[0], totals[1]
    );
    assert!(totals[0][1] > 0 && 100 * totals[0][1] >= 95 * totals[0][0]);
}
