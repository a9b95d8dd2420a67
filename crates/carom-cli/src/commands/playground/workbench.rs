//! All that the page has open: a level, and perhaps a demo in front of it.

use anyhow::{Context, Result};
use carom::Vec2;
use serde_json::{Value as Json, json};

use super::bench::Bench;
use super::choice::{Choice, DemoChoice, Parameter};
use super::form;
use super::search::Check;
use super::shelf::Shelf;
use crate::demos::{self, Live, Run};
use crate::host::page;
use crate::picture::{KeyNames, Picture};
use crate::window::{self, Controls, Scene};

/// What can still be read on a phone, in pixels.
const SMALLEST_TEXT: f32 = 12.0;

pub struct Workbench {
    pub size: Vec2,
    pub shelf: Shelf,
    /// Only in the page's worker.
    pub check: Option<Check>,
    level: Option<Bench>,
    demo: Option<Live>,
    is_preview: bool,
    key_names: KeyNames,
}

impl Default for Workbench {
    fn default() -> Self {
        let (shelf, key_names) = Default::default();
        Self {
            size: window::SIZE.into(),
            shelf,
            check: None,
            level: None,
            demo: None,
            is_preview: false,
            key_names,
        }
    }
}

impl Workbench {
    pub fn bench(&mut self) -> Result<&mut Bench> {
        self.level.as_mut().context("no level is open")
    }

    /// If it fails, what was playing goes on. The files are read only if they must be, or with `reread`.
    pub fn open_level(&mut self, choice: Choice, reread: bool) -> Result<Json> {
        let refused = choice.refused.clone();
        let loaded = match self.level.as_ref().filter(|bench| !reread && bench.loaded.serves(&choice)) {
            Some(bench) => bench.loaded.retuned(choice)?,
            None => self.shelf.load(choice)?,
        };
        match &mut self.level {
            Some(bench) => bench.exchange(loaded, self.size)?,
            None => self.level = Some(Bench::new(loaded)?),
        }
        self.demo = None;
        let mut description = self.bench()?.describe()?;
        description["refused"] = refused.into();
        Ok(description)
    }

    /// The demo that is running goes on with the new numbers, unless it reads one of them only at its start.
    pub fn open_demo(&mut self, name: &str, parameters: &[Parameter], is_preview: bool) -> Result<Json> {
        let listing = demos::find(name)?;
        let choice = DemoChoice::read(demos::Numbers::defaults(listing.numbers), parameters);
        let goes_on = |live: &Live| {
            let mut pairs = live.run.numbers.all().iter().zip(choice.numbers.all());
            (live.run.listing.name, live.run.hz, self.is_preview) == (name, choice.hz, is_preview)
                && pairs.all(|((number, old), (_, new))| old == new || !number.restarts)
        };
        let mut live = match self.demo.take_if(|live| goes_on(live)) {
            Some(live) => live,
            None => Live::new(Run::start(listing, &choice.assignments(), choice.hz)?)?,
        };
        let description = json!({
            "name": listing.name,
            "caption": listing.caption,
            "keys": listing.keys,
            "form": form::of_demo(&choice),
            "parameters": choice.parameters(),
            "refused": choice.refused,
        });
        (live.run.numbers, live.is_framed) = (choice.numbers, false);
        (self.demo, self.is_preview) = (Some(live), is_preview);
        Ok(description)
    }

    pub fn update(&mut self, controls: &Controls, seconds: f32) -> Result<()> {
        self.size = controls.size;
        match (&mut self.demo, &mut self.level) {
            (Some(live), _) if self.is_preview => live.play_itself(seconds),
            (Some(live), _) => live.update(controls, seconds).map(drop),
            (None, Some(bench)) => bench.update(controls, seconds),
            (None, None) => Ok(()),
        }
    }

    pub fn draw(&mut self, picture: &mut Picture) {
        (self.key_names, picture.smallest_text) = (picture.key_names, SMALLEST_TEXT);
        match (&self.demo, &mut self.level) {
            (Some(live), _) => live.draw(picture),
            (None, Some(bench)) => bench.draw(picture),
            (None, None) => {}
        }
    }

    pub fn status(&self) -> Result<Json> {
        let (mut status, hints) = match (&self.demo, &self.level) {
            (Some(live), _) => {
                let numbers =
                    live.run.numbers.all().iter().map(|(number, value)| (number.name, value.to_string()));
                let status = json!({
                    "isPaused": live.paused,
                    "readings": live.run.demo.report()?.summary(),
                    "numbers": Vec::from_iter(numbers),
                    "dial": live.dial,
                });
                let hints = [live.run.listing.keys, &live.key_hints()].concat();
                (status, if self.is_preview { Vec::new() } else { hints })
            }
            (None, Some(bench)) => (bench.status(), bench.key_hints()),
            (None, None) => (json!({}), Vec::new()),
        };
        let hints = hints.into_iter().map(|(keys, action)| (self.key_names.rename(keys), action));
        status["keys"] = json!(Vec::from_iter(hints.filter(|(keys, _)| !keys.is_empty())));
        status["said"] = json!(page::take_told());
        Ok(status)
    }
}
