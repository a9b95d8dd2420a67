//! The app in a browser, where the page stands in for the command line, the disk and the terminal.
//!
//! The page (web/page/app.js) speaks through macroquad's dropped files: first a command line, then
//! the files that it may read. The app answers with log messages of the form `kind: text`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::Parser;

use super::play::{Play, PlayArgs};
use super::{Cli, Command, demo};
use crate::demos;
use crate::host::{dropped, output, tell_page};
use crate::picture::Picture;
use crate::window::{self, Controls, Next, Scene};

/// The name of the dropped file that holds the command line, as a JSON list of words.
const COMMAND_LINE: &str = "?";

pub fn run() -> Result<ExitCode> {
    window::show(Playground::default(), || bail!(window::NO_DISPLAY)).map(|()| ExitCode::SUCCESS)
}

/// Keeps its own stack of scenes, because a page cannot be quit: it outlives them and their errors.
#[derive(Default)]
struct Playground {
    scenes: Vec<Box<dyn Scene>>,
    /// The command line of the game that starts again when the last scene ends.
    game: Option<Vec<String>>,
    has_greeted: bool,
}

impl Playground {
    fn obey_page(&mut self) -> Result<()> {
        let mut command_line = None;
        for file in macroquad::input::get_dropped_files() {
            let (Some(path), Some(bytes)) = (file.path, file.bytes) else { continue };
            if path == Path::new(COMMAND_LINE) {
                command_line = Some(serde_json::from_slice(&bytes)?);
            } else {
                dropped::store(&path, bytes);
            }
        }
        command_line.map_or(Ok(()), |words| self.open(words))
    }

    fn open(&mut self, words: Vec<String>) -> Result<()> {
        let cli = Cli::try_parse_from(["carom"].into_iter().chain(words.iter().map(String::as_str)));
        self.scenes = match cli.map_err(first_line)?.command {
            Some(Command::Play(args)) => {
                let play = Play::new(args)?;
                self.game = Some(words);
                vec![Box::new(play)]
            }
            Some(Command::Demo(args)) => demo::scene_stack(&args)?,
            _ => bail!("the playground has only `play` and `demo`"),
        };
        Ok(())
    }

    fn advance(&mut self, controls: &Controls, seconds: f32) -> Result<()> {
        let Some(mut scene) = self.scenes.pop() else {
            let Some(words) = self.game.take() else {
                self.scenes.push(Box::new(Play::new(PlayArgs::default())?));
                return Ok(());
            };
            return self.open(words);
        };
        match scene.update(controls, seconds)? {
            Next::Stay => self.scenes.push(scene),
            Next::Open(other) => self.scenes.extend([scene, other]),
            Next::Back => {
                scene.close()?;
                if self.scenes.is_empty() {
                    return self.advance(controls, seconds);
                }
            }
        }
        Ok(())
    }
}

impl Scene for Playground {
    fn update(&mut self, controls: &Controls, seconds: f32) -> Result<Next> {
        if std::mem::replace(&mut self.has_greeted, true) {
            for error in [self.obey_page(), self.advance(controls, seconds)].into_iter().flat_map(Result::err)
            {
                output::fail(&error);
            }
        } else {
            tell_page("ready", demos::names().join(" "));
        }
        Ok(Next::Stay)
    }

    fn draw(&self, picture: &mut Picture) {
        if let Some(scene) = self.scenes.last() {
            scene.draw(picture);
        }
    }
}

/// The rest of clap's message is advice for a terminal.
fn first_line(error: clap::Error) -> anyhow::Error {
    let message = error.to_string();
    anyhow!("{}", message.lines().next().unwrap_or_default().trim_start_matches("error: "))
}
