//! The checker as a library. The command's tests cover what it can solve, and what it says.

mod breakage;
mod offstage;

use carom_check::{Ending, Error, Findings, Limits, Search, Verdict};
use carom_game::{DEFAULT_HZ, Game, Outcome, Recording, Settings, Start, Timeline};
use carom_levels::Loader;

const LIMITS: Limits = Limits { bytes: 1 << 28, whole_area: false };

/// `settings` are assignments with spaces between them.
fn game(level: &str, settings: &str) -> Game {
    let level = Loader::new().read_alone("level", level.as_bytes()).unwrap();
    let start = level.player().map_or(Start::Nobody, |player| Start::At(player.feet()));
    let mut parsed = Settings::default();
    settings.split_whitespace().for_each(|assignment| parsed.assign(assignment).unwrap());
    Game::new(level.into(), &parsed, DEFAULT_HZ, start).unwrap()
}

fn check(game: &Game) -> Findings {
    Search::new(game, LIMITS).unwrap().finish(&|| false, |_| {}).unwrap()
}

/// How many levels a seeded test makes. `CAROM_SEEDS` sets another number.
#[allow(clippy::disallowed_methods, reason = "only the library must not look outside")]
fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("CAROM_SEEDS").map_or(default, |count| count.parse().unwrap())
}

/// An object of a map, in tiles of 16 px.
#[derive(Clone)]
struct Thing {
    name: &'static str,
    area: [f32; 4],
    properties: Vec<(&'static str, f32)>,
}

fn thing(name: &'static str, area: [f32; 4]) -> Thing {
    Thing { name, area, properties: Vec::new() }
}

impl Thing {
    fn with(mut self, name: &'static str, value: f32) -> Self {
        self.properties.push((name, value));
        self
    }
}

fn map([width, height]: [f32; 2], things: &[Thing]) -> String {
    let object = |(Thing { name, area, properties }, id): (&Thing, u32)| {
        let [x, y, width, height] = area.map(|tiles| tiles * 16.0);
        let property =
            |(name, value): &(_, _)| format!(r#"<property name="{name}" type="float" value="{value}"/>"#);
        let inside =
            format!("<properties>{}</properties>", String::from_iter(properties.iter().map(property)));
        format!(
            r#"<object id="{id}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}">{inside}</object>"#
        )
    };
    let layer = format!(
        r#"<objectgroup name="Things">{}</objectgroup>"#,
        String::from_iter(things.iter().zip(1..).map(object))
    );
    format!(r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">{layer}</map>"#)
}

const STROLL: &str =
    "..............................\nP............................G\n##############################";

#[test]
fn the_caller_decides_when_time_is_up() {
    let search = |stops| Search::new(&game(STROLL, ""), LIMITS).unwrap().finish(&|| stops, |_| {}).unwrap();
    let [whole, stopped] = [false, true].map(search);
    assert_eq!((whole.verdict, stopped.verdict), (Verdict::Solved, Verdict::OutOfBudget));
    assert!(whole.ending == Ending::Finished && stopped.ending == Ending::OutOfTime);
}

#[test]
fn a_search_goes_in_small_slices_and_shows_its_progress() {
    let (mut search, mut counts) = (Search::new(&game(STROLL, ""), LIMITS).unwrap(), vec![0]);
    while search.advance(&|| false).unwrap().is_none() {
        counts.push(search.progress().states);
    }
    assert!(counts.len() > 3 && counts.windows(2).all(|pair| (1..=512).contains(&(pair[1] - pair[0]))));
    assert!(search.progress().to_string().starts_with("goal reached"));
}

#[test]
fn a_game_without_a_player_is_an_error() {
    assert!(matches!(Search::new(&game(&STROLL.replace('P', "."), ""), LIMITS), Err(Error::NoPlayer)));
}

#[test]
fn a_coin_that_is_walled_in_is_not_searched_for() {
    let level = format!("###\n#o#\n###\n{STROLL}");
    let [walled, high] = [level.clone(), level.replace("#o#\n###", "#o#\n#.#\n\n\n\n\n\n")]
        .map(|level| check(&game(&level, "")));
    assert!(walled.coins[0].is_some() && high.coins[0].is_some() && walled.is_complete);
    assert!(5 * walled.states < high.states, "{} and {} states", walled.states, high.states);
}

#[test]
fn many_switches_and_many_coins_do_not_multiply_the_search() {
    let rooms = |has_last_key: bool| {
        let mut things = vec![thing("wall", [0.0, 4.0, 40.0, 1.0]), thing("wall", [0.0, 0.0, 40.0, 1.0])];
        things.extend([thing("player", [7.0, 3.0, 1.0, 1.0]), thing("exit", [39.0, 3.0, 1.0, 1.0])]);
        for link in (0..12_u8).map(f32::from) {
            things.push(thing("door", [16.0 + 2.0 * link, 1.0, 0.5, 3.0]).with("link", link));
            let x = if has_last_key || link < 11.0 { link * 1.2 } else { 38.6 };
            things.push(thing("switch", [x, 1.0, 0.3, 0.3]).with("link", link));
        }
        check(&game(&map([40.0, 5.0], &things), "air_jumps=0"))
    };
    let [open, shut] = [true, false].map(rooms);
    assert_eq!([open.verdict, shut.verdict], [Verdict::Solved, Verdict::NotFound]);
    // There are 2¹¹ sets of keys, and the level has some thousand states with each.
    assert!(shut.states < 150_000, "{} states", shut.states);

    let rows =
        [".o..".repeat(15), ".".repeat(60), "...o".repeat(15), "o.".repeat(30).replacen("o.o.o", "o.oPo", 1)];
    let found = check(&game(&format!("{}\n{}", rows.join("\n"), "#".repeat(60)), "win=coins"));
    assert_eq!((found.verdict, found.coins_on_route), (Verdict::Solved, 60));
    assert!(found.states < 50_000, "{} states", found.states);
}

#[test]
fn no_way_leads_out_of_a_pit_and_round_the_map() {
    let game = game("######\n#P...#\n###.##", "win=top");
    let stopped = Search::new(&game, LIMITS).unwrap().finish(&|| true, |_| {}).unwrap();
    assert_eq!(stopped.verdict, Verdict::NotFound);
}

#[test]
fn a_route_rewinds_through_doors_teleports_and_springs() {
    let on_floor = |name, x| thing(name, [x, 7.0, 1.0, 1.0]);
    let mut things =
        vec![thing("ground", [0.0, 8.0, 30.0, 1.0]), on_floor("player", 0.0), on_floor("key", 3.0)];
    things.extend([thing("door", [6.0, 0.0, 1.0, 8.0]), thing("wall", [12.0, 0.0, 1.0, 8.0])]);
    things.extend([9.0, 15.0].map(|x| on_floor("portal", x).with("pair", 1.0)));
    things.extend([on_floor("spring", 20.0), thing("exit", [22.0, 0.0, 1.0, 1.0])]);
    let start = game(&map([30.0, 9.0], &things), "air_jumps=0 ceiling=true");
    let (mut timeline, mut hashes) = (Timeline::new(Recording::default(), start.clone()), Vec::new());
    for input in check(&start).route.iter() {
        hashes.push(timeline.game().hash());
        timeline.step(input).unwrap();
    }
    assert_eq!(timeline.game().outcome(), Outcome::Won);
    for hash in hashes.into_iter().rev() {
        timeline.rewind(1).unwrap();
        assert_eq!(timeline.game().hash(), hash);
    }
    assert!(!timeline.game().has_key(0) && timeline.game().opened_at(0).is_none());
}
