//! The results, as Markdown tables or JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::race::{Finish, Outcome};

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    Between(f64, f64),
}

impl Target {
    fn admits(self, value: f64) -> bool {
        match self {
            Self::AtMost(most) => value <= most,
            Self::AtLeast(least) => value >= least,
            Self::Between(least, most) => (least..=most).contains(&value),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AtMost(most) => write!(f, "≤ {most}"),
            Self::AtLeast(least) => write!(f, "≥ {least}"),
            Self::Between(least, most) => write!(f, "{least} to {most}"),
        }
    }
}

/// A figure of Carom alone.
pub struct Figure {
    pub name: &'static str,
    pub value: f64,
    pub target: Target,
    /// The measurements that the figure comes from.
    pub detail: String,
}

/// How right Carom and its peers are on one scene.
pub struct Comparison {
    pub test: &'static str,
    pub carom: f64,
    pub target: Target,
    pub peers: Vec<(&'static str, f64)>,
}

#[derive(Default)]
pub struct Report {
    speed: Vec<(&'static str, Outcome)>,
    scale: Vec<Figure>,
    quality: Vec<Comparison>,
}

impl From<Outcome> for Report {
    fn from(outcome: Outcome) -> Self {
        Self { speed: vec![("", outcome)], ..Self::default() }
    }
}

impl From<Vec<Figure>> for Report {
    fn from(scale: Vec<Figure>) -> Self {
        Self { scale, ..Self::default() }
    }
}

impl From<Vec<Comparison>> for Report {
    fn from(quality: Vec<Comparison>) -> Self {
        Self { quality, ..Self::default() }
    }
}

impl Report {
    /// Adds the results of one workload, and gives them its name.
    pub fn append(&mut self, workload: &'static str, results: Self) {
        self.speed.extend(results.speed.into_iter().map(|(_, outcome)| (workload, outcome)));
        self.scale.extend(results.scale);
        self.quality.extend(results.quality);
    }

    pub fn answers_agree(&self) -> bool {
        self.speed.iter().all(|(_, outcome)| outcome.answers_agree())
    }

    pub fn to_json(&self) -> Value {
        let finish = |f: &Finish| json!({"name": f.name, "seconds": f.seconds, "answer": f.answer});
        let speed = self.speed.iter().map(|(workload, outcome)| {
            json!({
                "workload": workload,
                "ratio": outcome.ratio(),
                "target": outcome.target,
                "met": outcome.is_met(),
                "answers_agree": outcome.answers_agree(),
                "fastest_peer": outcome.fastest_peer().map(|peer| peer.name),
                "carom": finish(&outcome.carom),
                "peers": Value::from_iter(outcome.peers.iter().map(finish)),
            })
        });
        let scale = self.scale.iter().map(|Figure { name, value, target, detail }| {
            let met = target.admits(*value);
            json!({"name": name, "value": value, "target": target.to_string(), "met": met, "detail": detail})
        });
        let quality = self.quality.iter().map(|Comparison { test, carom, target, peers }| {
            let peers: Value =
                peers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
            let met = target.admits(*carom);
            json!({"test": test, "carom": carom, "target": target.to_string(), "met": met, "peers": peers})
        });
        json!({
            "speed": Value::from_iter(speed),
            "scale": Value::from_iter(scale),
            "quality": Value::from_iter(quality),
        })
    }

    pub fn to_tables(&self) -> String {
        let contenders = self.speed.iter().flat_map(|(workload, outcome)| {
            [&outcome.carom].into_iter().chain(&outcome.peers).map(|finish| {
                let answer = format!("{}{}", finish.answer, if finish.agrees { "" } else { " (DISAGREES)" });
                [workload.to_string(), finish.name.into(), duration(finish.seconds), answer]
            })
        });
        let ratios = self.speed.iter().filter_map(|(workload, outcome)| {
            let peer = outcome.fastest_peer()?;
            Some([
                workload.to_string(),
                duration(outcome.carom.seconds),
                format!("{}, {}", duration(peer.seconds), peer.name),
                format!("{:.2}×", outcome.ratio()?),
                verdict(format!("{}×", outcome.target?), outcome.is_met()?),
            ])
        });
        let scale = self.scale.iter().map(|Figure { name, value, target, detail }| {
            [name.to_string(), number(*value), verdict(target, target.admits(*value)), detail.clone()]
        });
        let quality = self.quality.iter().map(|Comparison { test, carom, target, peers }| {
            let peers: Vec<_> =
                peers.iter().map(|(name, value)| format!("{name}: {}", number(*value))).collect();
            [test.to_string(), number(*carom), verdict(target, target.admits(*carom)), peers.join("; ")]
        });
        [
            table(["Workload", "Contender", "Time", "Answer"], contenders),
            table(["Workload", "Carom", "Fastest peer", "Ratio", "Target"], ratios),
            table(["Scale", "Carom", "Target", "From"], scale),
            table(["Quality", "Carom", "Target", "Peers"], quality),
        ]
        .concat()
    }
}

fn verdict(target: impl fmt::Display, met: bool) -> String {
    format!("{target}, {}", if met { "met" } else { "MISSED" })
}

fn number(value: f64) -> String {
    let decimals = match value.abs() {
        size if size >= 100.0 || size.fract() == 0.0 => 0,
        10.0.. => 1,
        _ => 3,
    };
    format!("{value:.decimals$}")
}

/// Seconds to three digits, in the unit that suits them.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// A Markdown table with aligned columns, or nothing if there are no rows.
fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let mut rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return String::new();
    }
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().fold(0, |w, row| w.max(row[i].chars().count())));
    rows.insert(1, widths.map(|width| "-".repeat(width)));
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    rows.iter().map(line).collect::<String>() + "\n"
}
