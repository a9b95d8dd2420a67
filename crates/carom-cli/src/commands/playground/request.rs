//! What the page can ask. web/page/protocol.d.ts has the types of the replies.

use std::path::Path;

use anyhow::{Context, Result};
use carom::Vec2;
use carom_check::Demands;
use carom_game::Recording;
use carom_levels::Role;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::choice::{Choice, Parameter};
use super::search::Check;
use super::workbench::Workbench;
use super::{settings_file, shelf};
use crate::demos;
use crate::host::{dropped, page};
use crate::view::chart::Chart;
use crate::view::map;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Catalogue {},
    /// What has happened since the last frame.
    Status {},
    Device {
        name: String,
        news: String,
    },

    /// The paths under which files that are about to be brought are best kept.
    Places {
        paths: Vec<String>,
    },
    Store {
        path: String,
    },
    Remove {
        path: String,
    },
    Maps {},
    Files {},

    /// Without a map it is the built-in level.
    OpenLevel {
        map: Option<String>,
        parameters: Vec<Parameter>,
        reread: bool,
    },
    /// A preview plays itself.
    OpenDemo {
        name: String,
        parameters: Vec<Parameter>,
        is_preview: bool,
    },
    Show {
        map: bool,
        arcs: bool,
    },
    /// Moves the map by some pixels, and zooms it about one.
    Look {
        by: [f32; 2],
        zoom: f32,
        about: [f32; 2],
    },
    Fit {},
    /// Shows a place on the map from close by.
    Visit {
        place: [f32; 2],
    },
    Probe {
        pixel: [f32; 2],
    },
    SettingsFile {},

    BeginCheck {
        map: Option<String>,
        parameters: Vec<Parameter>,
        budget: f64,
        strict: bool,
        every_coin: bool,
    },
    Search {
        stop: bool,
    },
    Chart {
        chart: Chart,
    },
    Watch {
        route: String,
    },
}

pub fn answer(workbench: &mut Workbench, request: Request, file: Vec<u8>) -> Result<Json> {
    let size = workbench.size;
    let mut reply = Json::Null;
    match request {
        Request::Catalogue {} => reply = catalogue(),
        Request::Status {} => reply = workbench.status()?,
        Request::Device { name, news } => page::leave(name, news),

        Request::Places { paths } => {
            reply = paths.iter().map(|path| workbench.shelf.place_for(path)).collect()
        }
        Request::Store { path } => dropped::store(Path::new(&path), file),
        Request::Remove { path } => dropped::remove(Path::new(&path)),
        Request::Maps {} => reply = shelf::maps().into(),
        Request::Files {} => reply = workbench.shelf.describe(),

        Request::OpenLevel { map, parameters, reread } => {
            reply = workbench.open_level(Choice::read(map, &parameters), reread)?;
        }
        Request::OpenDemo { name, parameters, is_preview } => {
            reply = workbench.open_demo(&name, &parameters, is_preview)?;
        }
        Request::Show { map, arcs } => workbench.bench()?.show(map, arcs),
        Request::Look { by, zoom, about } => workbench.bench()?.map.look(by.into(), zoom, about.into()),
        Request::Fit {} => workbench.bench()?.map.fit(),
        Request::Visit { place } => workbench.bench()?.visit(place.into()),
        Request::Probe { pixel } => reply = workbench.bench()?.probe(Vec2::from(pixel), size),
        Request::SettingsFile {} => reply = settings_file::write(&workbench.bench()?.loaded)?.into(),

        Request::BeginCheck { map, parameters, budget, strict, every_coin } => {
            let demands = Demands { strict, every_coin };
            workbench.check = Some(Check::begin(Choice::read(map, &parameters), budget, demands)?);
        }
        Request::Search { stop } => {
            reply = workbench.check.as_mut().context("no check has begun")?.advance(stop)?
        }
        Request::Chart { chart } => reply = workbench.bench()?.set_chart(chart),
        Request::Watch { route } => workbench.bench()?.play.replay(Recording::parse(&route)?, size)?,
    }
    Ok(reply)
}

fn catalogue() -> Json {
    let demos = demos::ALL.map(|listing| json!({"name": listing.name, "caption": listing.caption}));
    let role = |&role: &Role| json!({"name": role.name(), "color": map::color(role).0});
    json!({"demos": demos, "roles": Json::from_iter(Role::ALL.iter().map(role))})
}
