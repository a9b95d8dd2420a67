//! Saves as JSON. That of a simulation is its world's own, with one more key that Rust passes over.

use carom::World;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::options::WorldOptions;
use crate::simulation::{Game, Simulation};

/// For whatever Carom can save, such as a camera.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::Value(format!("it cannot be saved: {error}")))
}

/// The bytes are text in any encoding that an editor might have saved it in.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_str(&carom_text::decode(bytes, |_| None).0)
        .map_err(|error| Error::Value(format!("`save` cannot be read: {error}")))
}

#[derive(Deserialize)]
struct Beside {
    game: Option<Game>,
}

impl Simulation {
    pub fn save(&self) -> Result<String> {
        let mut text = to_json(&self.world)?;
        text.pop();
        Ok(format!("{text},\"game\":{}}}", to_json(&self.game)?))
    }

    /// Opens its own save, or that of a plain Rust `World`.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let world: World = from_json(bytes)?;
        let game = match from_json::<Beside>(bytes)?.game {
            Some(game) => game,
            None => {
                let mut game = Game::new(&WorldOptions::default())?;
                game.events.extend_from_slice(world.events());
                game
            }
        };
        if !game.fits(&world) {
            return Err(Error::Value(
                "`save` cannot be read: its characters or forces do not fit its world".into(),
            ));
        }
        Ok(Self { world, game })
    }
}
