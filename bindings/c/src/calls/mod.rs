//! The calls that `carom_call` makes. Each is written once, here: calls.txt, and the Lua package's methods
//! and annotations, are made from these tables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use carom::{Approach, BodyKind, Jump, Mix, Repeat, Response, Side, Up};
use carom_bindings::{BodyType, Word};
use carom_levels::{Adjacency, LayerKind, Role, WarningKind};
use carom_navigation::{LinkKind, Progress, Reach};

use crate::args::Args;
use crate::error::{Error, Result};
use crate::results::{Output, Results};
use crate::{options, records};

type Run = dyn Fn(&mut Args, &mut Results) -> Result<()> + Send + Sync;

pub struct Call {
    name: String,
    about: String,
    /// The name and the type of each.
    parameters: Vec<(&'static str, String)>,
    returns: String,
    run: Box<Run>,
}

impl Call {
    fn new<R: Output + 'static>(
        name: &str,
        about: &str,
        parameters: Vec<(&'static str, String)>,
        run: fn(&mut Args) -> Result<R>,
    ) -> Self {
        let run = Box::new(move |args: &mut Args, out: &mut Results| run(args).map(|result| result.put(out)));
        Self { name: name.into(), about: about.trim().into(), parameters, returns: R::type_name(), run }
    }

    fn describe(&self) -> String {
        let returns = if self.returns.is_empty() { String::new() } else { format!(" -> {}", self.returns) };
        let about = if self.about.is_empty() { String::new() } else { format!("  # {}", self.about) };
        format!("call {}({}){returns}{about}", self.name, typed(&self.parameters))
    }
}

/// A list of calls. All the arguments of one are checked before it runs.
macro_rules! calls {
    ($($(#[doc = $about:literal])* $name:literal ($($argument:ident: $type:ty),*) => $result:expr;)*) => {
        vec![$($crate::calls::Call::new(
            $name,
            concat!($($about),*),
            vec![$((stringify!($argument), <$type as $crate::args::Arg>::type_name(stringify!($argument)))),*],
            |args| {
                $(#[allow(unused_mut)] let mut $argument: $type = args.take(stringify!($argument))?;)*
                args.finish()?;
                #[allow(clippy::let_unit_value)]
                let result = $result;
                Ok(result)
            },
        )),*]
    };
}

mod body;
mod camera;
mod geometry;
mod levels;
mod mechanics;
mod motion;
mod navigation;
mod saves;
mod steering;
mod tiles;
mod world;

static CALLS: LazyLock<Vec<Call>> = LazyLock::new(|| {
    let own = calls! {
        /// This list.
        "describe"() => describe()?;
        /// Carom's version, such as "1.2.3".
        "get_version"() => env!("CARGO_PKG_VERSION");
        /// The greatest coordinate or speed.
        "get_limit"() => carom::LIMIT;
    };
    let tables = [world::calls, body::calls, body::properties, tiles::calls, geometry::calls, motion::calls];
    let more =
        [mechanics::calls, camera::calls, steering::calls, navigation::calls, levels::calls, saves::calls];
    own.into_iter().chain(tables.into_iter().chain(more).flat_map(|table| table())).collect()
});

static BY_NAME: LazyLock<BTreeMap<&str, &Call>> =
    LazyLock::new(|| CALLS.iter().map(|call| (call.name.as_str(), call)).collect());

pub fn run(name: &str, args: &mut Args, out: &mut Results) -> Result<()> {
    let unknown = || Error::unknown("call", name, CALLS.iter().map(|call| call.name.as_str()));
    (BY_NAME.get(name).ok_or_else(unknown)?.run)(args, out)
}

fn typed(names: &[(&str, String)]) -> String {
    names.iter().map(|(name, shown)| format!("{name}: {shown}")).collect::<Vec<_>>().join(", ")
}

fn describe() -> Result<String> {
    let roles: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
    let words = [
        ("Side", Side::WORDS),
        ("Up", Up::WORDS),
        ("Response", Response::WORDS),
        ("Mix", Mix::WORDS),
        ("Repeat", Repeat::WORDS),
        ("Jump", Jump::WORDS),
        ("Approach", Approach::WORDS),
        ("BodyKind", BodyKind::WORDS),
        ("BodyType", BodyType::WORDS),
        ("Edge", &options::EDGES),
        ("Role", &roles),
        ("LayerKind", LayerKind::WORDS),
        ("WarningKind", WarningKind::WORDS),
        ("Adjacency", Adjacency::WORDS),
        ("Reach", Reach::WORDS),
        ("Progress", Progress::WORDS),
        ("LinkKind", LinkKind::WORDS),
    ];
    let mut lines: Vec<_> = CALLS.iter().map(Call::describe).collect();
    for (heading, listing) in [("options", options::describe()?), ("record", records::describe())] {
        lines.extend(listing.iter().map(|(name, fields)| format!("{heading} {name}({})", typed(fields))));
    }
    lines.extend(words.iter().map(|(name, words)| format!("words {name}({})", words.join(", "))));
    Ok(lines.join("\n") + "\n")
}
