//! The parameters of a link, which are the command's options. A bad one is refused, and the rest stand.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};
use carom_game::{DEFAULT_HZ, Settings};
use carom_levels::Rule;
use carom_text::{parse_flag, printable, shortened};
use clap::Parser;

use crate::commands::load::LevelArgs;
use crate::commands::{Cli, Command};
use crate::demos::Numbers;

/// A name and a value, such as `set` and `dash=true`.
pub type Parameter = (String, String);

/// A level, and how to play it.
#[derive(Clone)]
pub struct Choice {
    /// All that bears on how the files are read.
    pub level: LevelArgs,
    /// The start is among them.
    pub settings: BTreeMap<&'static str, String>,
    pub hz: u32,
    /// Why each bad parameter is bad.
    pub refused: Vec<String>,
}

impl Choice {
    pub fn read(map: Option<String>, parameters: &[Parameter]) -> Self {
        let level = LevelArgs { path: map.map(Into::into), ..LevelArgs::default() };
        let mut choice = Self { level, settings: BTreeMap::new(), hz: DEFAULT_HZ, refused: Vec::new() };
        choice.refused = refusals(parameters, |name, value| choice.take(name, value));
        choice
    }

    fn take(&mut self, name: &str, value: &str) -> Result<()> {
        let flag =
            || if value.is_empty() { Ok(true) } else { parse_flag(value).context("expected true or false") };
        match name {
            "set" => {
                let mut settings = Settings::default();
                settings.assign(value)?;
                let key = Settings::name_of(value.split('=').next().unwrap_or_default())?;
                let spawn = settings.spawn.map(|feet| format!("{},{}", feet.x, feet.y));
                self.settings
                    .extend(spawn.or(settings.given(key).map(str::to_owned)).map(|plain| (key, plain)));
            }
            "spawn" => self.take("set", &format!("spawn={value}"))?,
            "hz" => self.hz = rate("play", value)?,
            "role" => {
                let rule: Rule = value.parse()?;
                self.level.roles.retain(|other| other.selector != rule.selector);
                self.level.roles.push(rule);
            }
            "level" => self.level.level_name = Some(value.to_owned()),
            "all-levels" => self.level.all_levels = flag()?,
            "no-guess" => self.level.no_guess = flag()?,
            // Sites add parameters of their own.
            _ => {}
        }
        Ok(())
    }

    pub fn assignments(&self) -> Vec<String> {
        self.settings.iter().map(|(key, value)| format!("{key}={value}")).collect()
    }

    /// Each once, in its plainest spelling.
    pub fn parameters(&self) -> Vec<(&'static str, String)> {
        let LevelArgs { level_name, all_levels, roles, no_guess, .. } = &self.level;
        let flags = [("all-levels", all_levels), ("no-guess", no_guess)];
        let mut all = shared_parameters(self.assignments(), self.hz);
        all.extend(roles.iter().map(|rule| ("role", rule.to_string())));
        all.extend(level_name.iter().map(|name| ("level", name.clone())));
        all.extend(flags.into_iter().filter(|(_, is_on)| **is_on).map(|(name, _)| (name, String::new())));
        all
    }
}

pub struct DemoChoice {
    pub numbers: Numbers,
    pub hz: u32,
    pub refused: Vec<String>,
}

impl DemoChoice {
    pub fn read(mut numbers: Numbers, parameters: &[Parameter]) -> Self {
        let mut hz = DEFAULT_HZ;
        let refused = refusals(parameters, |name, value| match name {
            "set" => numbers.set(value),
            "hz" => rate("demo", value).map(|rate| hz = rate),
            _ => Ok(()),
        });
        Self { numbers, hz, refused }
    }

    /// Of the numbers that are not at their defaults.
    pub fn assignments(&self) -> Vec<String> {
        let changed = self.numbers.all().iter().filter(|(number, value)| *value != number.default);
        changed.map(|(number, value)| format!("{}={value}", number.name)).collect()
    }

    pub fn parameters(&self) -> Vec<(&'static str, String)> {
        shared_parameters(self.assignments(), self.hz)
    }
}

fn shared_parameters(assignments: Vec<String>, hz: u32) -> Vec<(&'static str, String)> {
    let rate = (hz != DEFAULT_HZ).then(|| ("hz", hz.to_string()));
    assignments.into_iter().map(|assignment| ("set", assignment)).chain(rate).collect()
}

fn refusals(parameters: &[Parameter], mut take: impl FnMut(&str, &str) -> Result<()>) -> Vec<String> {
    let refusal = |(name, value): &Parameter| {
        let error = take(name, value).err()?;
        Some(printable(&format!("{name}={}: {error:#}", shortened(value, 60))))
    };
    parameters.iter().filter_map(refusal).collect()
}

/// What a subcommand makes of `--hz`.
fn rate(command: &str, value: &str) -> Result<u32> {
    let cli = Cli::try_parse_from(["carom", command, &format!("--hz={value}")]);
    // The rest of clap's message is advice for a terminal.
    let cause = |error: clap::Error| match std::error::Error::source(&error) {
        Some(cause) => anyhow!("{cause}"),
        None => anyhow!("expected a number of steps a second"),
    };
    match cli.map_err(cause)?.command {
        Some(Command::Play(args)) => Ok(args.rate.hz),
        Some(Command::Demo(args)) => Ok(args.hz),
        _ => bail!("`{command}` has no rate"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_parameters_are_refused_and_the_rest_are_spelt_plainly() {
        let link = "set=Air-Jumps=2.0&set=air_jumps=-1&spawn= 4, 8&hz=0&role=solid=layer:A&role=ladder=layer:A\
                    &role=lava&all-levels=&no-guess=false&utm_source=x";
        let pairs = link.split('&').filter_map(|pair| pair.split_once('='));
        let choice = Choice::read(None, &Vec::from_iter(pairs.map(|(a, b)| (a.to_owned(), b.to_owned()))));
        let plain = Vec::from_iter(choice.parameters().iter().map(|(name, value)| format!("{name}={value}")));
        assert_eq!(plain, ["set=air_jumps=2", "set=spawn=4,8", "role=ladder=layer:A", "all-levels="]);
        let blamed = Vec::from_iter(choice.refused.iter().filter_map(|why| why.split(':').next()));
        assert_eq!(blamed, ["set=air_jumps=-1", "hz=0", "role=lava"]);
    }
}
