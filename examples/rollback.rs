//! Two characters under the `ggrs` rollback crate.
//!
//! `cargo run --example rollback` puts both on one keyboard, in a sync test: every frame, ggrs goes
//! back several frames, plays them again and compares the hashes. For a game between two windows:
//!
//! ```sh
//! cargo run --example rollback -- 1 7001 127.0.0.1:7002
//! cargo run --example rollback -- 2 7002 127.0.0.1:7001
//! ```

mod common;

use std::net::SocketAddr;

use carom::{Body, BodyId, BodyKind, Circle, Event, FixedStep, Input, Platformer, Rect, Tuning, World};
use common::{ARROWS, Keys, Result};
use ggrs::{
    GgrsError, GgrsEvent, GgrsRequest, PlayerType, SessionBuilder, SyncTestSession, UdpNonBlockingSocket,
};
use macroquad::prelude::*;

const HZ: f32 = 60.0;
const ARENA: Rect = Rect { min: carom::Vec2::ZERO, max: carom::vec2(320.0, 200.0) };
const WASD: Keys = [KeyCode::A, KeyCode::D, KeyCode::W, KeyCode::S, KeyCode::W];

/// All that the future depends on. A clone is a snapshot, and shares the fixed bodies.
#[derive(Clone)]
struct Game {
    world: World,
    players: Vec<Platformer>,
    coin: BodyId,
    scores: [u32; 2],
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new();
        for y in [-16.0, 184.0] {
            world.add(Body::fixed(Rect::from_corner([0.0, y], [320.0, 16.0])))?;
        }
        for x in [0.0, 312.0] {
            world.add(Body::fixed(Rect::from_corner([x, 0.0], [8.0, 184.0])))?;
        }
        world.add(Body::fixed(Rect::from_corner([110.0, 140.0], [100.0, 4.0])).one_way())?;
        world.add(Body::dynamic(Circle::new([160.0, 40.0], 7.0)).restitution(0.9).velocity([70.0, 0.0]))?;
        let spawn =
            |x| Platformer::spawn(&mut world, Rect::from_center([x, 176.0], [12.0, 16.0]), Tuning::default());
        let players = [60.0, 260.0].into_iter().map(spawn).collect::<carom::Result<_>>()?;
        let coin = world.add(coin(0))?;
        Ok(Self { world, players, coin, scores: [0; 2] })
    }

    fn step(&mut self, inputs: impl Iterator<Item = Input>) -> Result {
        for (player, input) in self.players.iter_mut().zip(inputs) {
            player.update(&mut self.world, input, 1.0 / HZ)?;
        }
        self.world.step(1.0 / HZ)?;
        while let Some(event) = self.world.next_event() {
            if let Event::Entered { sensor, body, .. } = event
                && let Some(taker) = self.players.iter().position(|player| player.body() == body)
                && self.world.remove(sensor).is_ok()
            {
                self.scores[taker] += 1;
                self.coin = self.world.add(coin(self.scores.iter().sum()))?;
            }
        }
        Ok(())
    }

    fn checksum(&self) -> u128 {
        let parts = self.players.iter().map(Platformer::state_hash).chain(self.scores.map(u64::from));
        parts.fold(self.world.state_hash(), |hash, part| hash.rotate_left(17) ^ part).into()
    }

    /// This is all that rollback asks of a game.
    fn obey(&mut self, requests: Vec<GgrsRequest<Config>>) -> Result {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.clone()), Some(self.checksum()));
                }
                GgrsRequest::LoadGameState { cell, .. } => *self = cell.load().ok_or("no such snapshot")?,
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.step(inputs.iter().map(|&(bits, _)| Input::unpack(bits)))?;
                }
            }
        }
        Ok(())
    }

    fn draw(&self, hint: &str) -> Result {
        let camera = common::camera_on(ARENA.expanded(8.0))?;
        for body in self.world.bodies() {
            let color = match self.players.iter().position(|player| player.body() == body.id()) {
                Some(player) => [SKYBLUE, PINK][player],
                None if body.id() == self.coin => GOLD,
                None if body.kind() == BodyKind::Dynamic => WHITE,
                None => GRAY,
            };
            body.shapes().for_each(|shape| common::draw(&camera, shape, color));
        }
        common::draw_status(&format!("{} : {}   {hint}", self.scores[0], self.scores[1]));
        Ok(())
    }
}

fn coin(number: u32) -> Body {
    let center = [(40 + number * 97 % 240) as f32, (170 - number * 31 % 60) as f32];
    Body::fixed(Circle::new(center, 4.0)).sensor()
}

struct Config;

impl ggrs::Config for Config {
    type Input = u32;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = SocketAddr;
}

fn sync_test() -> Result<SyncTestSession<Config>> {
    Ok(SessionBuilder::new().with_check_distance(7).start_synctest_session()?)
}

fn advance_both(session: &mut SyncTestSession<Config>, game: &mut Game, inputs: [u32; 2]) -> Result {
    for (player, bits) in inputs.into_iter().enumerate() {
        session.add_local_input(player, bits)?;
    }
    game.obey(session.advance_frame()?)
}

async fn play_on_one_keyboard() -> Result {
    let (mut session, mut game, mut clock) = (sync_test()?, Game::new()?, FixedStep::new(HZ)?);
    loop {
        for _ in 0..clock.advance(get_frame_time())? {
            advance_both(&mut session, &mut game, [WASD, ARROWS].map(|keys| common::input(keys).pack()))?;
        }
        game.draw("WASD against the arrows and Space.")?;
        next_frame().await;
    }
}

async fn play_over_udp(me: usize, port: u16, peer: SocketAddr) -> Result {
    let mut session = SessionBuilder::<Config>::new()
        .with_input_delay(2)
        .with_desync_detection_mode(ggrs::DesyncDetection::On { interval: 30 })
        .add_player(PlayerType::Local, me)?
        .add_player(PlayerType::Remote(peer), 1 - me)?
        .start_p2p_session(UdpNonBlockingSocket::bind_to_port(port)?)?;
    let (mut game, mut clock) = (Game::new()?, FixedStep::new(HZ)?);
    let mut hint = "Waiting for the other player.";
    loop {
        session.poll_remote_clients();
        for event in session.events() {
            match event {
                GgrsEvent::Synchronized { .. } => hint = "Arrows move, Space jumps.",
                GgrsEvent::Disconnected { .. } => hint = "The other player has left.",
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("out of sync at frame {frame}").into());
                }
                _ => {}
            }
        }
        // The side that is ahead runs a little slower, or it would do all the rolling back.
        let pace = if session.frames_ahead() > 0 { 0.9 } else { 1.0 };
        for _ in 0..clock.advance(get_frame_time() * pace)? {
            session.add_local_input(me, common::input(ARROWS).pack())?;
            match session.advance_frame() {
                Err(GgrsError::NotSynchronized | GgrsError::PredictionThreshold) => {}
                requests => game.obey(requests?)?,
            }
        }
        game.draw(hint)?;
        next_frame().await;
    }
}

#[macroquad::main("Carom rollback")]
async fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [] => play_on_one_keyboard().await,
        [player, port, peer] if player == "1" || player == "2" => {
            play_over_udp(usize::from(player == "2"), port.parse()?, peer.parse()?).await
        }
        _ => Err("expected nothing, or: 1|2 LOCAL_PORT PEER_ADDRESS:PORT".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Buttons that change at random, a few times a second.
    fn mashing(frame: u32) -> [u32; 2] {
        [23, 31].map(|hold| (frame / hold + hold).pow(2).wrapping_mul(0x9e37_79b9) >> 27)
    }

    #[test]
    fn the_sync_test_passes_and_ends_where_plain_play_does() -> Result {
        let (mut session, mut game, mut plain) = (sync_test()?, Game::new()?, Game::new()?);
        for frame in 0..3000 {
            advance_both(&mut session, &mut game, mashing(frame))?;
            plain.step(mashing(frame).into_iter().map(Input::unpack))?;
        }
        assert_eq!(game.checksum(), plain.checksum());
        assert!(game.scores.iter().sum::<u32>() > 1, "bodies should have come and gone");
        Ok(())
    }

    #[test]
    fn the_sync_test_catches_a_change_that_is_not_replayed() -> Result {
        let (mut session, mut game) = (sync_test()?, Game::new()?);
        let error = (0..30).try_for_each(|frame| {
            (0..2).try_for_each(|player| session.add_local_input(player, 0))?;
            for request in session.advance_frame()? {
                game.obey(vec![request])?;
                if frame == 20 {
                    game.world.move_by(game.players[0].body(), [0.01, 0.0], carom::Response::Slide)?;
                }
            }
            Result::Ok(())
        });
        let error: Box<dyn std::error::Error> = error.expect_err("the nudge went unnoticed");
        assert!(matches!(error.downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })), "{error}");
        Ok(())
    }
}
