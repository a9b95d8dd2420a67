//! The level that is being worked on: its game, its map, and what a check found in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use carom::{Filter, Input, Vec2, vec2};
use carom_game::{Mode, Stage, feet_of, layer};
use carom_levels::{Level, Role};
use serde_json::{Value as Json, json};

use super::arcs::Arcs;
use super::form;
use super::loaded::Loaded;
use super::map_view::MapView;
use crate::commands::inspect::describe_layer;
use crate::commands::play::Play;
use crate::picture::Picture;
use crate::view::chart::Chart;
use crate::view::map;
use crate::window::{Controls, Key, Next, Scene};

pub struct Bench {
    pub loaded: Loaded,
    pub play: Play,
    pub map: MapView,
    arcs: Option<Arcs>,
    chart: Option<Chart>,
    /// Counts the changes after which a check no longer holds.
    edition: u32,
    /// Whether the page has yet to be told of the level's layers.
    is_news: bool,
    shows_map: bool,
    shows_arcs: bool,
}

impl Bench {
    pub fn new(loaded: Loaded) -> Result<Self> {
        Ok(Self {
            play: Play::of(loaded.start.clone(), loaded.art())?,
            map: MapView::new(loaded.art()),
            arcs: Arcs::of(&loaded.start),
            loaded,
            chart: None,
            edition: 0,
            is_news: true,
            shows_map: false,
            shows_arcs: false,
        })
    }

    /// The player and the map stay where they are, as far as that makes sense.
    pub fn exchange(&mut self, loaded: Loaded, size: Vec2) -> Result<()> {
        let (old, new) = (self.loaded.start.stage(), loaded.start.stage());
        let place = |loaded: &Loaded| {
            (loaded.fitted.path.clone(), loaded.fitted.all_levels, loaded.setup.level.full_name())
        };
        let is_same_place = place(&self.loaded) == place(&loaded);
        let terms = |stage: &Stage| (stage.hz, stage.settings.spawn);
        if is_same_place && terms(old) == terms(new) && !self.play.is_replaying() {
            self.play.hand_over();
            self.play.exchange(loaded.start.clone(), loaded.art(), size)?;
        } else {
            self.play = Play::of(loaded.start.clone(), loaded.art())?;
        }
        self.is_news = !Arc::ptr_eq(&old.level, &new.level);
        let rules = |stage: &Stage| (terms(stage), stage.settings.summary(), stage.settings.allow_left_out);
        if self.is_news || rules(old) != rules(new) {
            (self.chart, self.edition) = (None, self.edition + 1);
        }
        self.map.exchange(loaded.art());
        if !is_same_place {
            self.map.fit();
        }
        (self.arcs, self.loaded) = (Arcs::of(&loaded.start), loaded);
        Ok(())
    }

    pub fn show(&mut self, map: bool, arcs: bool) {
        (self.shows_map, self.shows_arcs) = (map, arcs);
    }

    pub fn visit(&mut self, place: Vec2) {
        self.map.visit(place, self.loaded.start.stage().unit);
    }

    /// Returns its legend.
    pub fn set_chart(&mut self, chart: Chart) -> Json {
        let legend = chart.legend(self.loaded.start.stage());
        self.chart = Some(chart);
        self.map.fit();
        legend.into_iter().map(|(name, color)| json!({"name": name, "color": color.0})).collect()
    }

    pub fn update(&mut self, controls: &Controls, seconds: f32) -> Result<()> {
        if self.shows_map {
            self.map.update(controls, seconds);
            return Ok(());
        }
        if controls.buttons() != Input::default() || controls.was_pressed(Key::R) {
            self.play.hand_over();
        }
        if let Next::Back = self.play.update(controls, seconds)? {
            self.play.close()?;
            self.play.replay(Default::default(), controls.size)?;
        }
        Ok(())
    }

    pub fn draw(&mut self, picture: &mut Picture) {
        let stage = self.loaded.start.stage();
        if self.shows_map {
            return self.map.draw(picture, stage, self.chart.as_ref());
        }
        self.play.draw_with(picture, "", |picture| {
            self.chart.iter().for_each(|chart| chart.draw_route(picture, stage));
            if let Some(arcs) = self.arcs.as_ref().filter(|_| self.shows_arcs && !self.play.is_replaying()) {
                arcs.draw(picture, self.play.game());
            }
        });
    }

    pub fn key_hints(&self) -> Vec<(&'static str, &'static str)> {
        match self.shows_map {
            true => [self.map.key_hints(), vec![("M", "play")]].concat(),
            false => [self.play.key_hints(), vec![("M", "map"), ("Esc", "end")]].concat(),
        }
    }

    pub fn status(&self) -> Json {
        let feet = self.play.game().player().map(|player| feet_of(player.bounds()));
        let art = if self.shows_map { &self.map.art } else { &self.play.view.art };
        json!({
            "isPaused": self.play.paused,
            "hasOverlay": self.play.overlay,
            "hasArt": art.is_on_offer(),
            "feet": feet.map(|feet| [feet.x.round(), feet.y.round()]),
        })
    }

    /// What is at a pixel of the canvas, and the start that a click there means.
    pub fn probe(&self, pixel: Vec2, size: Vec2) -> Json {
        let visible = if self.shows_map { self.map.visible() } else { self.play.view.visible() };
        let exact = visible.min + pixel * (visible.width() / size.x);
        let (at, game) = (vec2(exact.x.round() + 0.0, exact.y.round() + 0.0), &self.loaded.start);
        let stage = game.stage();
        // A finger that aims at the floor often lands a little inside it.
        let solid = Filter::default().mask(layer::GROUND).ignore_one_way();
        let is_free = |feet: &Vec2| game.world().overlaps_any(stage.player_at(*feet), solid) == Ok(false);
        let mut above = (0..=(2.0 * stage.unit).min(512.0) as u16).map(|up| at - vec2(0.0, up.into()));
        let start = above.find(is_free).unwrap_or(at);
        json!({
            "at": format!("{},{}", at.x, at.y),
            "roles": Json::from_iter(stage.level.roles_at(exact).into_iter().map(Role::name)),
            "start": carom::contains(stage.bounds, at).then(|| format!("{},{}", start.x, start.y)),
        })
    }

    pub fn describe(&self) -> Result<Json> {
        let Loaded { choice, fitted, idle, setup, start, warnings, .. } = &self.loaded;
        Ok(json!({
            "edition": self.edition,
            "parameters": choice.parameters(),
            "idle": Json::from_iter(idle.iter().map(|why| carom_text::printable(why))),
            "warnings": warnings,
            "name": setup.level.full_name(),
            "levels": setup.level.level_names(),
            "isJoined": fitted.all_levels,
            "tile": start.stage().unit,
            "canJump": setup.settings.mode == Mode::Platformer,
            "canDash": setup.settings.is_on("dash"),
            "form": form::of_level(&self.loaded)?,
            "arcs": self.arcs,
            "inspection": self.is_news.then(|| inspection(&setup.level)),
        }))
    }
}

fn inspection(level: &Level) -> Json {
    let mut classes = BTreeMap::<_, (usize, Vec<_>)>::new();
    for object in level.objects().iter().filter(|object| !object.class().is_empty()) {
        let (count, roles) = classes.entry(object.class()).or_default();
        let role = object.role().map(Role::name);
        *count += 1;
        roles.extend((!roles.contains(&role)).then_some(role));
    }
    let class = |(name, (count, roles))| json!({"name": name, "count": count, "roles": roles});
    let (size, tile) = (level.bounds().size(), level.tile_size());
    json!({
        "size": format!("{} × {} px, tiles of {} × {}", size.x, size.y, tile.x, tile.y),
        "counts": Vec::from_iter(map::counts(level).map(|(role, count)| (role.name(), count))),
        "layers": Json::from_iter(level.layers().iter().map(describe_layer)),
        "classes": Json::from_iter(classes.into_iter().map(class)),
    })
}
