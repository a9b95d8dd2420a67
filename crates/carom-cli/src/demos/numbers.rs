//! A scene's parameters, which can be changed while it runs and by `--set`.

use std::ops::Index;

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy)]
pub struct Number {
    pub name: &'static str,
    pub unit: &'static str,
    pub default: f32,
    pub range: [f32; 2],
    /// How much one key press changes it.
    pub notch: f32,
    /// Only whole values make sense.
    whole: bool,
    /// The scene reads it only when it starts.
    pub restarts: bool,
}

impl Number {
    pub const fn new(
        name: &'static str,
        unit: &'static str,
        default: f32,
        range: [f32; 2],
        notch: f32,
    ) -> Self {
        Self { name, unit, default, range, notch, whole: false, restarts: false }
    }

    pub const fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    pub const fn restarting(self) -> Self {
        Self { restarts: true, ..self }
    }
}

/// The current value of each of a scene's numbers.
pub struct Numbers(Vec<(Number, f32)>);

impl Numbers {
    pub fn defaults(numbers: &[Number]) -> Self {
        Self(numbers.iter().map(|&number| (number, number.default)).collect())
    }

    pub fn all(&self) -> &[(Number, f32)] {
        &self.0
    }

    /// Applies `NAME=VALUE`.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let (name, text) = assignment.split_once('=').context("expected KEY=VALUE")?;
        let (name, text) = (name.trim(), text.trim());
        let Some((number, slot)) = self.0.iter_mut().find(|(number, _)| number.name == name) else {
            let names: Vec<_> = self.0.iter().map(|(number, _)| number.name).collect();
            bail!("this demo has no number {name:?}; it has {}", names.join(", "));
        };
        let [low, high] = number.range;
        let value = text.parse().unwrap_or(f32::NAN);
        let kind = if number.whole { "a whole number" } else { "a number" };
        let fits = (low..=high).contains(&value) && (!number.whole || value.fract() == 0.0);
        ensure!(fits, "{name} must be {kind} from {low} to {high}");
        *slot = value;
        Ok(())
    }

    /// Moves a number up or down by whole notches.
    pub fn turn(&mut self, index: usize, notches: f32) {
        let (Number { range: [low, high], notch, .. }, value) = &mut self.0[index];
        // Rounded, so that 0.1 + 0.1 + 0.1 reads 0.3.
        let turned = (f64::from(*value + *notch * notches) * 1000.0).round() / 1000.0;
        *value = (turned as f32 + 0.0).clamp(*low, *high);
    }
}

impl Index<Number> for Numbers {
    type Output = f32;

    fn index(&self, wanted: Number) -> &f32 {
        let found = self.0.iter().find(|(number, _)| number.name == wanted.name);
        &found.expect("a scene lists every number that it reads").1
    }
}
