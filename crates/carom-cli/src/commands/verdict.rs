//! The steps of a check that the command and the playground share.

use anyhow::Result;
use carom_check::{Demands, Findings, Limits, Report, Search, Untested};
use carom_game::{Game, Stage};

use super::load::Setup;

pub const DEFAULT_MEGABYTES: u32 = 1024;

/// A search that `is_drawn` goes on to the edge of the reachable area.
pub fn search(start: &Game, megabytes: u32, is_drawn: bool) -> Result<Search> {
    Ok(Search::new(
        start,
        Limits { bytes: (megabytes as usize).saturating_mul(1 << 20), whole_area: is_drawn },
    )?)
}

/// Adds what the search cannot know to its findings, and judges them.
pub fn report(
    setup: &Setup,
    stage: &Stage,
    findings: &mut Findings,
    demands: Demands,
    seconds: f32,
) -> Report {
    findings.untested.extend(setup.is_default.then(|| Untested::other_levels(&setup.level)));
    Report::new(stage, findings, demands, seconds, setup.warnings(stage.faults.lines()))
}
