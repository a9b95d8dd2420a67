//! A running scene, stepped by a person or by its script.

use anyhow::{Context, Result};

use super::demo::{Demo, Listing};
use super::numbers::Numbers;
use crate::window::{Controls, Key};

pub struct Run {
    pub listing: &'static Listing,
    pub numbers: Numbers,
    pub demo: Box<dyn Demo>,
    pub steps: u64,
    pub hz: u32,
    held_by_script: Vec<Key>,
}

impl Run {
    /// Each of the `assignments` is a `NAME=VALUE` that changes one of the scene's numbers.
    pub fn start(listing: &'static Listing, assignments: &[String], hz: u32) -> Result<Self> {
        let mut numbers = Numbers::defaults(listing.numbers);
        for assignment in assignments {
            numbers.set(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        let demo = (listing.start)(&numbers)?;
        Ok(Self { listing, numbers, demo, steps: 0, hz, held_by_script: Vec::new() })
    }

    /// Starts again with the numbers as they are now.
    pub fn restart(&mut self) -> Result<()> {
        (self.demo, self.steps, self.held_by_script) = ((self.listing.start)(&self.numbers)?, 0, Vec::new());
        Ok(())
    }

    pub fn seconds(&self) -> f32 {
        self.steps as f32 / self.hz as f32
    }

    pub fn step(&mut self, controls: &Controls) -> Result<()> {
        self.demo.step(controls, &self.numbers, 1.0 / self.hz as f32)?;
        self.steps += 1;
        Ok(())
    }

    pub fn step_by_script(&mut self) -> Result<()> {
        let mut controls = self.demo.script(self.seconds());
        controls.pressed.extend(controls.held.iter().filter(|key| !self.held_by_script.contains(key)));
        self.held_by_script.clone_from(&controls.held);
        self.step(&controls)
    }
}
