//! Times several contenders at the same work.
//!
//! A shared machine's speed drifts by the second, so contenders take turns window by window, and
//! each is judged by its best window.

use std::fmt::Display;

use cpu_time::ProcessTime;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone, Copy)]
pub struct Rules {
    pub windows: u32,
    pub peers: bool,
}

/// What a contender worked out in one window.
pub trait Answer: Display {
    /// Whether two contenders did the same job.
    fn agrees_with(&self, other: &Self) -> bool;

    /// For jobs that can be done faster by doing them worse.
    fn is_as_good_as(&self, _other: &Self) -> bool {
        true
    }
}

/// Runs `work` and returns the CPU seconds that each of its `operations` took.
pub fn time(operations: usize, work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64() / operations as f64
}

/// Runs one window, and returns the seconds that one operation took and the answer.
type Window<'a, A> = Box<dyn FnMut() -> (f64, A) + 'a>;

pub struct Contender<'a, A> {
    name: &'static str,
    set_up: Box<dyn FnOnce() -> Window<'a, A> + 'a>,
}

impl<'a, A> Contender<'a, A> {
    /// `set_up` is not timed. It returns the function that runs one window.
    pub fn new<W: FnMut() -> (f64, A) + 'a>(name: &'static str, set_up: impl FnOnce() -> W + 'a) -> Self {
        Self { name, set_up: Box::new(|| Box::new(set_up())) }
    }
}

/// How one contender did.
pub struct Finish {
    pub name: &'static str,
    pub seconds: f64,
    /// The answer of the last window.
    pub answer: String,
    /// Whether it agreed with Carom in every window.
    pub agrees: bool,
    pub better_than_carom: bool,
}

pub struct Outcome {
    pub carom: Finish,
    pub peers: Vec<Finish>,
    /// The ratio that Carom aims for, if it has peers.
    pub target: Option<f64>,
}

impl Outcome {
    pub fn fastest_peer(&self) -> Option<&Finish> {
        self.peers.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    pub fn ratio(&self) -> Option<f64> {
        Some(self.fastest_peer()?.seconds / self.carom.seconds)
    }

    pub fn answers_agree(&self) -> bool {
        self.peers.iter().all(|peer| peer.agrees)
    }

    pub fn is_met(&self) -> Option<bool> {
        Some(self.ratio()? >= self.target? && self.answers_agree() && !self.fastest_peer()?.better_than_carom)
    }
}

/// Races the `contenders`, of which the first is Carom.
pub fn run<A: Answer>(
    rules: Rules,
    target: impl Into<Option<f64>>,
    mut contenders: Vec<Contender<A>>,
) -> Outcome {
    if !rules.peers {
        contenders.truncate(1);
    }
    let (mut finishes, mut windows): (Vec<_>, Vec<_>) = contenders
        .into_iter()
        .map(|Contender { name, set_up }| {
            let answer = String::new();
            (
                Finish { name, seconds: f64::INFINITY, answer, agrees: true, better_than_carom: false },
                set_up(),
            )
        })
        .unzip();
    for _ in 0..rules.windows {
        let results: Vec<_> = windows.iter_mut().map(|window| window()).collect();
        let (_, caroms) = &results[0];
        for (finish, (seconds, answer)) in finishes.iter_mut().zip(&results) {
            finish.seconds = finish.seconds.min(*seconds);
            finish.answer = answer.to_string();
            finish.agrees &= answer.agrees_with(caroms);
            finish.better_than_carom = !caroms.is_as_good_as(answer);
        }
    }
    Outcome { carom: finishes.remove(0), peers: finishes, target: target.into() }
}

/// The best time of each of several windows that have no answer to compare, taken in turns.
pub fn best_times<const N: usize>(rules: Rules, mut windows: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rules.windows {
        for (best, window) in best.iter_mut().zip(&mut windows) {
            *best = best.min(window());
        }
    }
    best
}

/// Carom uses the threads of the pool that it is called in.
pub fn thread_pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("the system can start threads")
}

/// Whether two figures differ by no more than `share` of the larger.
pub fn within(share: f64, a: f64, b: f64) -> bool {
    (a - b).abs() <= share * a.abs().max(b.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Answer for u8 {
        fn agrees_with(&self, other: &Self) -> bool {
            self == other
        }
    }

    fn scripted(windows: [(f64, u8); 2]) -> Contender<'static, u8> {
        let mut windows = windows.into_iter();
        Contender::new("scripted", || move || windows.next().unwrap())
    }

    const RULES: Rules = Rules { windows: 2, peers: true };

    #[test]
    fn the_ratio_is_of_the_best_windows_of_the_fastest_peer_and_carom() {
        let times = [[(1.0, 0), (2.0, 0)], [(9.0, 0), (8.0, 0)], [(7.0, 0), (3.0, 0)]];
        let outcome = run(RULES, 3.0, times.map(scripted).into());
        assert_eq!((outcome.ratio(), outcome.is_met()), (Some(3.0), Some(true)));
    }

    #[test]
    fn one_disagreement_in_any_window_misses_the_target() {
        let outcome = run(RULES, 2.0, vec![scripted([(1.0, 0), (1.0, 0)]), scripted([(9.0, 1), (9.0, 0)])]);
        assert_eq!((outcome.answers_agree(), outcome.is_met()), (false, Some(false)));
    }
}
