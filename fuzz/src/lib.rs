//! What every fuzz target checks.

use std::io;

use carom_levels::{Level, Loader, Role, Sprite};

/// Separates the level from the files that it refers to.
const SEPARATOR: &[u8] = b"\n%%%\n";

/// Reads a level. A path with the digit N in it is answered with the Nth file after the level.
pub fn exercise(loader: &Loader, input: &[u8]) {
    let files = split(input);
    let resolver = |path: &str| {
        let file =
            path.chars().find_map(|letter| letter.to_digit(10)).and_then(|number| files.get(number as usize));
        file.map(|bytes| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    match loader.read("maps/level", files[0], resolver) {
        Ok(level) => check(&level),
        Err(error) => assert_is_one_safe_line(&error.to_string()),
    }
}

fn split(mut input: &[u8]) -> Vec<&[u8]> {
    let mut files = Vec::new();
    while let Some(end) = input.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        files.push(&input[..end]);
        input = &input[end + SEPARATOR.len()..];
    }
    files.push(input);
    files
}

fn check(level: &Level) {
    level.warnings().iter().for_each(|warning| assert_is_one_safe_line(&warning.to_string()));
    level.bounds().validate().expect("the bounds are in range");
    level.world().expect("a level that was read makes a world");

    let findings = || level.layers().iter().flat_map(|layer| layer.findings());
    findings().for_each(|finding| assert_is_one_safe_line(&finding.reason));
    let cells: usize = level.layers().iter().map(|layer| layer.cells().count()).sum();
    let accounted: usize = findings().map(|finding| finding.count).sum();
    assert_eq!(accounted, cells + level.objects().len(), "each cell and object is in one finding");
    assert_eq!(level.player().is_some(), level.count(Role::Player) > 0);

    let view = carom::Rect::from_corner(level.bounds().min, [200.0, 100.0]);
    let check_sprite = |sprite: Sprite| {
        assert!(sprite.texture < level.textures().len());
        assert!(sprite.thing.is_none_or(|thing| thing < level.things().len()));
        assert!(sprite.layer.is_none_or(|layer| layer < level.layers().len()));
        assert!(sprite.corners().iter().all(|corner| corner.is_finite()), "{sprite:?}");
    };
    level.visit_art(view, 1.5, check_sprite);
    (0..8).flat_map(|thing| level.art_of(thing, 0.0)).for_each(check_sprite);

    for thing in level.things().iter().take(8) {
        assert!(thing.feet().is_finite());
        assert!(thing.motion().is_none_or(|motion| motion.offset_at(1.5).is_finite()));
        level.roles_at(thing.feet());
    }
}

fn assert_is_one_safe_line(message: &str) {
    assert!(
        !message.contains(|c: char| c.is_control() || ('\u{2028}'..='\u{202e}').contains(&c)),
        "{message:?}"
    );
}
