//! One-way pieces that touch or overlap, and ladders of any shape.

use carom::{Body, Outline, Segment, Tuning, World};

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::{assert_at, rect};

#[test]
fn a_one_way_floor_holds_under_whatever_one_way_piece_stands_on_it() {
    let ramp = Outline::polyline([[40.0, -30.0], [100.0, 0.0]]).unwrap();
    let pieces = [rect(40.0, -48.0, 64.0, 48.0).into(), rect(40.0, -30.0, 64.0, 60.0).into(), ramp];
    for piece in pieces {
        let mut world = World::new();
        world.add(Body::fixed(rect(-100.0, 0.0, 400.0, 8.0)).one_way()).unwrap();
        world.add(Body::fixed(piece).one_way()).unwrap();
        let mut player = Player::new(&world, Tuning::default());
        for _ in 0..70 {
            player.tick("r");
            assert!(player.is_grounded() && player.feet().y == 0.0, "at {:?}", player.feet());
        }
    }
}

#[test]
fn each_row_of_stacked_one_way_tiles_is_a_floor() {
    let mut world = World::new();
    world.add(tiles([-24.0, 0.0], &["###"; 3]).one_way()).unwrap();
    let mut player = Player::new(&world, Tuning::default());
    for row in [1, 2] {
        player.tick("dj");
        player.hold_until("", Player::is_grounded);
        assert_at(player.feet(), [0.0, 16.0 * row as f32]);
        assert_eq!(player.hero.touching().floor.unwrap().cell, Some([1, row]));
    }
}

#[test]
fn a_body_that_falls_through_a_one_way_slope_lands_on_none_of_its_joints() {
    let mut world = ground();
    let corners = [0.0, 1.0, 2.0, 3.0, 4.0].map(|step| [-12.0 + 6.0 * step, -60.0 - 6.0 * step]);
    for ends in corners.windows(2) {
        world.add(Body::fixed(Segment::new(ends[0], ends[1])).one_way()).unwrap();
    }
    let mut player = Player::at(&world, Tuning::default(), [1.0, -73.0]);
    player.hold_until("", Player::is_grounded);
    assert_at(player.feet(), [1.0, 0.0]);
}

#[test]
fn a_ladder_that_is_only_a_line_is_climbed_to_its_top() {
    let mut world = ground();
    world.add(Body::fixed(Segment::new([1.0, -128.0], [1.0, 0.0])).ladder()).unwrap();
    let mut player = Player::new(&world, Tuning::default());
    player.hold("u", 120);
    assert!(player.is_grounded());
    assert_at(player.feet(), [0.0, -128.0]);
}
