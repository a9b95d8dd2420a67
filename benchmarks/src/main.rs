//! Measures Carom beside Box2D, rapier, parry and broccoli. docs/performance.md has the method.

mod engines;
mod heap;
mod quality;
mod race;
mod report;
mod scale;
mod scenes;
mod workloads;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use race::Rules;
use report::Report;
use workloads::{characters, crowds, gameplay, navigation, pairs, rays, snapshots};

/// The name of a workload and the function that measures it.
type Workload = (&'static str, fn(Rules) -> Report);

const WORKLOADS: &[Workload] = &[
    ("pairs-10k", |rules| pairs::uniform(10_000, rules).into()),
    ("pairs-100k", |rules| pairs::uniform(100_000, rules).into()),
    ("pairs-mixed", |rules| pairs::mixed(rules).into()),
    ("pairs-clustered", |rules| pairs::clustered(rules).into()),
    ("characters", |rules| characters::boxes(rules).into()),
    ("characters-capsule", |rules| characters::capsules(rules).into()),
    ("characters-slopes", |rules| characters::slopes(rules).into()),
    ("platformer", |rules| characters::platformer(rules).into()),
    ("rays-tiles", |rules| rays::tiles(rules).into()),
    ("rays-scattered", |rules| rays::scattered(rules).into()),
    ("balls", |rules| crowds::balls(rules).into()),
    ("pile", |rules| crowds::pile(rules).into()),
    ("horde", |rules| crowds::horde(rules).into()),
    ("bullets", |rules| crowds::bullets(rules).into()),
    ("sensors", |rules| crowds::sensors(rules).into()),
    ("snapshot-save", |rules| snapshots::save(rules).into()),
    ("snapshot-restore", |rules| snapshots::restore(rules).into()),
    ("visible-region", |rules| gameplay::visible_region(rules).into()),
    ("movers", |rules| gameplay::movers(rules).into()),
    ("maze", |rules| navigation::maze(rules).into()),
    ("navigation", |rules| navigation::costs(rules).into()),
    ("growth", |rules| scale::growth(rules).into()),
    ("threads", |rules| scale::threads(rules).into()),
    ("memory", |_| scale::memory().into()),
    ("idle", |rules| scale::idle(rules).into()),
    ("layouts", |rules| scale::layouts(rules).into()),
    ("cliffs", |rules| scale::cliffs(rules).into()),
    ("quality", |rules| quality::run(rules).into()),
];

/// Compiling rapier from nothing takes as long as all the rest, so these run only when named.
const ON_REQUEST: &[Workload] = &[("build", |_| scale::build().into())];

/// Measures Carom beside Box2D, rapier, parry and broccoli.
///
/// Exits with status 1 if the contenders' answers disagree. A missed target is only reported.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything but `build`]
    #[arg(value_parser = PossibleValuesParser::new(WORKLOADS.iter().chain(ON_REQUEST).map(|w| w.0)))]
    workloads: Vec<String>,
    /// Print JSON in place of the tables
    #[arg(long)]
    json: bool,
    /// How many timed windows each contender gets; the best one counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    windows: u32,
    /// Run Carom alone, for a profiler
    #[arg(long)]
    no_peers: bool,
}

impl Arguments {
    fn chosen(&self) -> Vec<&'static Workload> {
        if self.workloads.is_empty() {
            return WORKLOADS.iter().collect();
        }
        let is_named = |workload: &&Workload| self.workloads.iter().any(|name| name == workload.0);
        WORKLOADS.iter().chain(ON_REQUEST).filter(is_named).collect()
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised, so its times mean nothing; pass --release to cargo");
    }
    let rules = Rules { windows: arguments.windows, peers: !arguments.no_peers };
    let mut report = Report::default();
    race::thread_pool(1).install(|| {
        for (name, measure) in arguments.chosen() {
            eprintln!("measuring {name}");
            report.append(name, measure(rules));
        }
    });
    if arguments.json {
        println!("{:#}", report.to_json());
    } else {
        print!("{}", report.to_tables());
    }
    if report.answers_agree() {
        ExitCode::SUCCESS
    } else {
        eprintln!("error: the contenders' answers disagree, so their times cannot be compared");
        ExitCode::FAILURE
    }
}
