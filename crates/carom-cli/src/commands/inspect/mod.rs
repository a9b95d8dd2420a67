//! `carom inspect`: what a level holds, and why each part got its role.

mod json;
mod text;

use std::path::PathBuf;

use anyhow::Result;
use carom::Vec2;
use carom_game::Show;
use carom_levels::{Finding, LayerKind, Role, Rule};

use super::load::LevelArgs;
use crate::host::output;
use crate::picture::write_png;
use crate::view::map::{self, counts};
pub use json::layer as describe_layer;

#[derive(clap::Args, Debug)]
pub struct InspectArgs {
    /// Say which roles are at a point, in the level's own pixels. May be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_probe)]
    at: Vec<[f64; 2]>,
    /// Draw the whole level, coloured by role; `--set show=both` adds its art
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelArgs,
}

pub fn run(args: &InspectArgs) -> Result<()> {
    let setup = args.level.load()?;
    let prose = output::check_outputs(&[("--png", &args.png)], setup.inputs())?;
    let (level, warnings) = (&*setup.level, setup.warnings_without_game());
    warnings.iter().for_each(output::warn);
    let point = |at: &[f64; 2]| Vec2::from(at.map(|coordinate| coordinate as f32));
    let probes: Vec<_> =
        args.at.iter().map(|at| Probe { at: *at, roles: level.roles_at(point(at)) }).collect();
    if let Some(path) = &args.png {
        write_png(path, &map::draw(level, &setup.art(Show::Roles), args.at.iter().map(point)))?;
    }
    match args.json {
        true => output::print(json::report(level, &probes, &warnings)),
        false => prose.print(text::report(level, &probes)),
    }
}

/// The answer to one `--at`.
struct Probe {
    /// As it was typed, so that it is printed the same.
    at: [f64; 2],
    roles: Vec<Role>,
}

fn parse_probe(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|&number: &f64| (number as f32).is_finite());
    let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or("expected two finite numbers with a comma between them, such as 40,-8.5")
}

/// The option that ignores what has a role, and makes solid what has none.
fn option_to_change(finding: &Finding) -> String {
    let role = if matches!(finding.role, None | Some(Role::Ignore)) { Role::Solid } else { Role::Ignore };
    Rule::new(role, finding.selector.clone()).to_option()
}

fn kind_name(kind: LayerKind) -> &'static str {
    match kind {
        LayerKind::Tiles => "tiles",
        LayerKind::IntGrid => "IntGrid",
        LayerKind::AutoTiles => "auto-layer",
        LayerKind::Objects => "objects",
        LayerKind::Image => "image",
        _ => "other",
    }
}
