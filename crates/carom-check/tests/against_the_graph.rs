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
use carom_game::{DEFAULT_HZ, Game, Mechanisms, Mode, Settings, Stage, Start, layer};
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
        let (places, Stage { props, mechanisms, .. }) = (places_of(&game), game.stage());
        let Mechanisms { springs, teleports, locks, .. } = mechanisms;
        let has_aids = props.len() + springs.len() + teleports.len() + locks.len() + game.enemies().len() > 0;
        let missed = Vec::from_iter(places.iter().filter(|place| !place.1).map(|place| place.0));
        println!("{name}: {} of {} missed, first {:?}", missed.len(), places.len(), missed.first());
        let total = &mut totals[usize::from(has_aids)];
        *total = [total[0] + places.len(), total[1] + places.len() - missed.len()];
    }
    let [plain, aided] = totals;
    println!("Places, and those with a route: {plain:?} on terrain alone, and {aided:?} with more");
    assert!(plain[1] > 0 && 100 * plain[1] >= 95 * plain[0]);
}
