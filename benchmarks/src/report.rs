//! The results, as Markdown tables or JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::race::{Finish, Outcome};

#[derive(Default)]
pub struct Report {
    speed: Vec<(&'static str, Outcome)>,
}

impl From<Outcome> for Report {
    fn from(outcome: Outcome) -> Self {
        Self { speed: vec![("", outcome)] }
    }
}

impl Report {
    /// Adds the results of one workload, and gives them its name.
    pub fn append(&mut self, workload: &'static str, results: Self) {
        self.speed.extend(results.speed.into_iter().map(|(_, outcome)| (workload, outcome)));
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
        json!({
            "speed": Value::from_iter(speed),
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
                verdict(format!("{}×", outcome.target), outcome.is_met()?),
            ])
        });
        [
            table(["Workload", "Contender", "Time", "Answer"], contenders),
            table(["Workload", "Carom", "Fastest peer", "Ratio", "Target"], ratios),
        ]
        .concat()
    }
}

fn verdict(target: impl fmt::Display, met: bool) -> String {
    format!("{target}, {}", if met { "met" } else { "MISSED" })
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
