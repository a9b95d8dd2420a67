//! A check, in slices between which the page's worker hears whether to stop.

use anyhow::Result;
use carom_check::{Demands, Ending, Search};
use macroquad::miniquad::date::now;
use serde_json::{Value as Json, json};

use super::choice::Choice;
use super::loaded::Loaded;
use crate::commands::verdict;
use crate::view::chart::Chart;

const SLICE_SECONDS: f64 = 0.1;

pub struct Check {
    loaded: Loaded,
    search: Search,
    demands: Demands,
    began: f64,
    /// In seconds.
    budget: f64,
}

impl Check {
    pub fn begin(choice: Choice, budget: f64, demands: Demands) -> Result<Self> {
        let loaded = Loaded::read(choice)?;
        let began = now();
        let search = verdict::search(&loaded.start, verdict::DEFAULT_MEGABYTES, true)?;
        Ok(Self { loaded, search, demands, began, budget })
    }

    /// Gives the progress, or the result. With `stop`, it ends with what it has.
    pub fn advance(&mut self, stop: bool) -> Result<Json> {
        let (deadline, pause) = (self.began + self.budget, now() + SLICE_SECONDS);
        let mut findings = loop {
            if let Some(findings) = self.search.advance(&|| stop || now() >= deadline)? {
                break findings;
            } else if now() >= pause {
                return Ok(
                    json!({"progress": self.search.progress().to_string(), "seconds": now() - self.began}),
                );
            }
        };
        let (stage, seconds) = (self.loaded.start.stage(), (now() - self.began) as f32);
        let report = verdict::report(&self.loaded.setup, stage, &mut findings, self.demands, seconds);
        Ok(json!({
            "verdict": report.result,
            "passed": report.passed,
            "isAllTested": report.untested.is_empty(),
            "isCutShort": findings.ending != Ending::Finished,
            "text": report.to_string(),
            "chart": Chart::of(stage, &findings),
            "steps": findings.route.steps(),
            "route": findings.route.made_on(stage).to_string(),
        }))
    }
}
