//! Carom in Bevy: metres with y up, physics in `FixedUpdate`, and entities as tags.
//!
//! It needs no window. A script runs the hero over a wall to two coins, and `main` checks the
//! result. In a real game, use `DefaultPlugins`, add sprites, and fill `Buttons` from the keyboard.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use carom::{Body, BodyId, Input, Platformer, Settings, Tuning, Up};

#[derive(Resource, Deref, DerefMut)]
struct Physics(carom::World);

#[derive(Resource, Default)]
struct Buttons(Input);

#[derive(Resource, Default)]
struct Score(u32);

/// Ties an entity to its body. The body's tag leads back.
#[derive(Component)]
struct Collider(BodyId);

#[derive(Component)]
struct Hero(Platformer);

#[derive(Component)]
struct Coin;

fn spawn(commands: &mut Commands, physics: &mut Physics, body: Body) -> Result<(Entity, BodyId)> {
    let mut entity = commands.spawn_empty();
    let body = physics.add(body.tag(entity.id().to_bits()))?;
    let position = Vec2::from(physics.position(body)?);
    entity.insert((Collider(body), Transform::from_translation(position.extend(0.0))));
    Ok((entity.id(), body))
}

fn build_level(mut commands: Commands, mut physics: ResMut<Physics>) -> Result {
    let block = |x, y, width, height| carom::Rect::from_corner(vec2(x, y), vec2(width, height));
    for wall in [block(0.0, -1.0, 20.0, 1.0), block(6.0, 0.0, 1.0, 2.0), block(20.0, 0.0, 1.0, 30.0)] {
        spawn(&mut commands, &mut physics, Body::fixed(wall))?;
    }
    for center in [vec2(3.0, 0.5), vec2(19.5, 0.5), vec2(10.0, 25.0)] {
        let body = Body::fixed(carom::Circle::new(center, 0.25)).sensor();
        let (coin, _) = spawn(&mut commands, &mut physics, body)?;
        commands.entity(coin).insert(Coin);
    }
    let (hero, body) = spawn(&mut commands, &mut physics, Body::actor(block(0.5, 0.0, 1.0, 1.5)))?;
    commands.entity(hero).insert(Hero(Platformer::attach(&physics, body, Tuning::default())?));
    Ok(())
}

/// Runs right, and jumps at the first wall.
fn press_buttons(mut buttons: ResMut<Buttons>, hero: Single<(&Hero, &Transform)>) {
    let (Hero(hero), transform) = *hero;
    let wants_up = hero.touching().right.is_some() || hero.velocity().y > 0.0;
    buttons.0 = Input::default().right(true).jump(wants_up && transform.translation.x < 10.0);
}

fn step(
    mut physics: ResMut<Physics>,
    mut heroes: Query<&mut Hero>,
    buttons: Res<Buttons>,
    time: Res<Time>,
) -> Result {
    for mut hero in &mut heroes {
        hero.0.update(&mut physics, buttons.0, time.delta_secs())?;
    }
    Ok(physics.step(time.delta_secs())?)
}

fn collect_coins(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    mut score: ResMut<Score>,
    coins: Query<(), With<Coin>>,
    heroes: Query<(), With<Hero>>,
) {
    while let Some(event) = physics.next_event() {
        if let carom::Event::Entered { sensor_tag, body_tag, .. } = event
            && let [sensor, body] = [sensor_tag, body_tag].map(Entity::from_bits)
            && coins.contains(sensor)
            && heroes.contains(body)
        {
            commands.entity(sensor).despawn();
            score.0 += 1;
        }
    }
}

fn copy_positions(physics: Res<Physics>, mut bodies: Query<(&Collider, &mut Transform)>) -> Result {
    for (collider, mut transform) in &mut bodies {
        transform.translation = Vec2::from(physics.position(collider.0)?).extend(transform.translation.z);
    }
    Ok(())
}

/// A body goes when its entity does.
fn remove_body(
    removed: On<Remove, Collider>,
    colliders: Query<&Collider>,
    mut physics: ResMut<Physics>,
) -> Result {
    Ok(physics.remove(colliders.get(removed.entity)?.0)?)
}

fn main() -> Result {
    let physics = carom::World::with_settings(Settings::default().length_unit(1.0).up(Up::PositiveY))?;
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(Physics(physics))
        .init_resource::<Buttons>()
        .init_resource::<Score>()
        .add_systems(Startup, build_level)
        .add_systems(FixedUpdate, (press_buttons, step, collect_coins, copy_positions).chain())
        .add_observer(remove_body);

    // Five seconds at 50 frames a second, without waiting for them. `FixedUpdate` keeps its own 64 Hz.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    (0..250).for_each(|_| app.update());

    let world = app.world_mut();
    let hero = world.query_filtered::<&Transform, With<Hero>>().single(world)?.translation;
    let score = world.resource::<Score>().0;
    println!("The hero is at {hero} with {score} coins.");
    assert!(hero.distance(vec3(19.5, 0.75, 0.0)) < 1e-3, "it should stand against the far wall");
    assert_eq!(score, 2);
    assert_eq!(world.query::<&Coin>().iter(world).count(), 1, "the high coin is out of reach");
    assert_eq!(world.resource::<Physics>().bodies().count(), 5);
    Ok(())
}
