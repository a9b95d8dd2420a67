//! Options by name: in one table, or as named values after the other arguments.

use carom::{Bounds, Edge, Filter, MoverPath, Rect, Up, Vec2, Zone};
use carom_bindings::{
    BodyOptions, BodyType, FilterOptions, Geometry, GraphSpec, GridSpec, LevelOptions, MoveSpec, Options,
    TileOptions, TuningOptions, Value, WorldOptions, ZoneOptions,
};
use carom_levels::Placement;

use crate::args::{Arg, Args, Data, Item, Mut, arguments, role};
use crate::error::{Error, Result};

/// Its type is named after the argument: `world_options` are `WorldOptions`.
pub struct Named<'a>(pub Vec<(&'a str, Data<'a>)>);

impl<'a> Named<'a> {
    pub fn new(items: Vec<Item<'a>>) -> Result<Self> {
        let given = items.into_iter().filter(|item| !matches!(item.data, Data::Plain(Value::Nothing)));
        let named = given.map(|item| match item.name {
            Some(name) => Ok((name, item.data)),
            None => item.data.mismatch("options", "values with names"),
        });
        named.collect::<Result<_>>().map(Self)
    }

    pub fn apply<T: Options>(self, mut options: T) -> Result<T> {
        self.0.iter().try_for_each(|(name, data)| set(&mut options, name, data)).map(|()| options)
    }

    /// With each name as `known` spells it.
    fn among(self, known: &[(&'static str, &str)]) -> Result<Vec<(&'static str, Data<'a>)>> {
        let names = || known.iter().map(|option| option.0);
        let resolve = |given| {
            names()
                .find(|name| carom_text::same_name(name, given))
                .ok_or_else(|| Error::unknown("option", given, names()))
        };
        self.0.into_iter().map(|(name, data)| Ok((resolve(name)?, data))).collect()
    }
}

pub fn set(options: &mut impl Options, name: &str, data: &Data) -> Result<()> {
    match data.value(name) {
        Ok(value) => Ok(options.set(name, value)?),
        Err(error) => Err(options.resolve(name, &[]).map_or_else(Into::into, |_| error)),
    }
}

impl<'a> Arg<'a> for Named<'a> {
    fn type_name(name: &str) -> String {
        name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>() + "?"
    }

    fn take(args: &mut Args<'a>, _: &str) -> Result<Self> {
        match args.next() {
            Data::Table(items) => Self::new(items),
            Data::Plain(Value::Nothing) => Self::new(args.rest()),
            other => other.mismatch("options", "a table"),
        }
    }
}

const LEVEL: &[(&str, &str)] = &[
    ("level", "string"),
    ("all_levels", "boolean"),
    ("guess", "boolean"),
    ("rules", "string[]"),
    ("objects", "table"),
    ("listing", "string[]"),
];
const PLACEMENT: &[(&str, &str)] = &[
    ("offset", "Pair"),
    ("one_way_as_solid", "boolean"),
    ("skip", "Role[]"),
    ("layers", "table"),
    ("mask", "table"),
    ("tag", "table"),
];
const BOUNDS: &[(&str, &str)] = &[
    ("edge", "Edge"),
    ("left", "Edge"),
    ("right", "Edge"),
    ("top", "Edge"),
    ("bottom", "Edge"),
    ("up", "Up"),
];
// `repeat` is a keyword of Lua's.
const PATH: &[(&str, &str)] =
    &[("repeats", "Repeat"), ("pause", "number"), ("pauses", "number[]"), ("ease", "number")];
pub const EDGES: [&str; 4] = ["bounce", "wrap", "stop", "open"];

fn filter(args: &mut Args, name: &str) -> Result<FilterOptions> {
    let mut options = FilterOptions::default();
    for (name, data) in args.take::<Named>(name)?.0 {
        if name == "excluding" {
            for body in data.each() {
                options.exclude(args.body(name, &body)?.1)?;
            }
        } else {
            set(&mut options, name, &data)?;
        }
    }
    Ok(options)
}

/// A body's options, with those that are objects taken out.
pub struct BodySpec<'a> {
    named: Named<'a>,
    zone: Option<Zone>,
    path: Option<MoverPath>,
}

impl BodySpec<'_> {
    pub fn options(self, body_type: BodyType, geometry: Geometry) -> Result<BodyOptions> {
        let mut options = self.named.apply(BodyOptions::new(body_type, geometry)?)?;
        self.zone.into_iter().for_each(|zone| options.set_zone(zone));
        self.path.map_or(Ok(()), |path| options.set_path(path))?;
        Ok(options)
    }
}

impl<'a> Arg<'a> for BodySpec<'a> {
    fn type_name(name: &str) -> String {
        Named::type_name(name)
    }

    fn take(args: &mut Args<'a>, name: &str) -> Result<Self> {
        let mut spec = Self { named: Named(Vec::new()), zone: None, path: None };
        for (name, data) in args.take::<Named>(name)?.0 {
            let alone = |data| vec![Item { name: None, data }];
            match name {
                "zone" => spec.zone = Some(args.within(alone(data), |args| args.take(name))?),
                "path" => {
                    let path = args.within(alone(data), |args| args.take::<Mut<MoverPath>>(name))?;
                    spec.path = Some(path.clone());
                }
                _ => spec.named.0.push((name, data)),
            }
        }
        Ok(spec)
    }
}

pub fn mover_path(points: Vec<Vec2>, speed: f32, named: Named) -> Result<MoverPath> {
    let options = named.among(PATH)?;
    if options.iter().filter(|option| option.0.starts_with("pause")).count() > 1 {
        return Err(Error::value("pauses", "given in place of `pause`, not with it"));
    }
    let mut path = MoverPath::new(points, speed);
    for (name, data) in options {
        path = match name {
            "repeats" => path.repeat(data.value(name)?.word(name)?),
            "pause" => path.pause(data.number(name)?),
            "pauses" => {
                path.pauses(data.each().iter().map(|pause| pause.number(name)).collect::<Result<Vec<_>>>()?)
            }
            _ => path.ease(data.number(name)?),
        };
    }
    Ok(path.validate()?)
}

fn table<'a>(name: &str, data: Data<'a>) -> Result<Named<'a>> {
    match data {
        Data::Table(items) => Named::new(items),
        other => other.mismatch(name, "a table of properties for each selector"),
    }
}

fn level_options(named: Named) -> Result<LevelOptions> {
    let mut options = LevelOptions::default();
    for (name, data) in named.among(LEVEL)? {
        match name {
            "level" => options.level = Some(data.text(name)?.into()),
            "all_levels" => options.all_levels = data.value(name)?.flag(name)?,
            "guess" => options.guess = data.value(name)?.flag(name)?,
            "listing" => {
                for path in data.each() {
                    options.listing.push(path.text(name)?.into());
                }
            }
            "objects" => {
                for (selector, properties) in table(name, data)?.0 {
                    for (property, data) in table(name, properties)?.0 {
                        options.amend(selector, property, data.value(name)?)?;
                    }
                }
            }
            _ => {
                for rule in data.each() {
                    options.rules.push(rule.text(name)?.into());
                }
            }
        }
    }
    Ok(options)
}

fn placement(named: Named) -> Result<Placement> {
    named.among(PLACEMENT)?.into_iter().try_fold(Placement::default(), |placement, (name, data)| {
        match (name, data) {
            ("offset", data) => Ok(placement.offset(data.value(name)?.vector(name)?)),
            ("one_way_as_solid", data) => Ok(placement.one_way_as_solid(data.value(name)?.flag(name)?)),
            ("skip", data) => data
                .each()
                .iter()
                .try_fold(placement, |placement, word| Ok(placement.skip(role(word.text(name)?)?))),
            (_, Data::Table(items)) => {
                Named::new(items)?.0.iter().try_fold(placement, |placement, (word, data)| {
                    let (role, value) = (role(word)?, data.value(name)?);
                    Ok(match name {
                        "layers" => placement.layers(role, value.bits(name)?),
                        "mask" => placement.mask(role, value.bits(name)?),
                        _ => placement.tag(role, value.integer(name, u64::MAX)?),
                    })
                })
            }
            (_, other) => other.mismatch(name, "a table of numbers by role"),
        }
    })
}

/// A word, or the restitution of a bounce.
fn edge(name: &str, data: &Data) -> Result<Edge> {
    if let Data::Plain(_) = data {
        return Ok(Edge::bounce(data.number(name)?));
    }
    let word = data.text(name)?;
    let place =
        EDGES.iter().position(|&edge| edge == word).ok_or_else(|| Error::unknown("edge", word, EDGES))?;
    Ok([Edge::bounce(1.0), Edge::Wrap, Edge::Stop, Edge::Open][place])
}

pub fn bounds(area: Rect, named: Named) -> Result<Bounds> {
    let options = named.among(BOUNDS)?;
    let all = options.iter().find(|option| option.0 == "edge");
    let mut bounds = Bounds::new(area, all.map_or(Ok(Edge::bounce(1.0)), |(name, data)| edge(name, data))?);
    for (name, data) in &options {
        bounds = match *name {
            "left" => bounds.left(edge(name, data)?),
            "right" => bounds.right(edge(name, data)?),
            "top" => bounds.top(edge(name, data)?),
            "bottom" => bounds.bottom(edge(name, data)?),
            "up" => bounds.up(data.value(name)?.word::<Up>(name)?),
            _ => bounds,
        };
    }
    // Rust checks the edges only when they are applied.
    bounds.confine(&mut area.center(), &mut Vec2::default(), Vec2::ZERO)?;
    Ok(bounds)
}

arguments! {
    <'a> |args, name|
    Filter, "Filter?" => filter(args, name)?.filter;
    FilterOptions, "Filter?" => filter(args, name)?;
    Zone, "ZoneOptions" => match args.next() {
        Data::Table(items) => Named::new(items)?.apply(ZoneOptions::default())?.0,
        other => other.mismatch(name, "a table")?,
    };
    LevelOptions, "LevelOptions?" => level_options(args.take(name)?)?;
    Placement, "Placement?" => placement(args.take(name)?)?;
}

/// Each option with its type, which is found by offering it a value of each.
fn probed(mut options: impl Options) -> Vec<(&'static str, String)> {
    let offers = [
        (Value::Flag(true), "boolean"),
        (Value::Number(1.0), "number"),
        (Value::Vector(Vec2::ONE), "Pair"),
        (Value::Text(""), "string"),
    ];
    let typed = options.names().into_iter().map(|name| {
        let taken = offers
            .iter()
            .find(|offer| !matches!(options.set(name, offer.0), Err(carom_bindings::Error::Type(_))));
        let object = match name {
            "zone" => "ZoneOptions",
            "path" => "MoverPath",
            _ => "Body|Body[]",
        };
        let shown = match name {
            "up" => "Up",
            "response" => "Response",
            "restitution_mix" => "Mix",
            _ => taken.map_or(object, |offer| offer.1),
        };
        (name, shown.into())
    });
    typed.collect()
}

pub type Listing = Vec<(&'static str, Vec<(&'static str, String)>)>;

/// Every set of options, for the list of calls.
pub fn describe() -> Result<Listing> {
    let body = |body_type| BodyOptions::new(body_type, Geometry::Outline(Vec2::ZERO.into()));
    let listed = |options: &[(&'static str, &str)]| {
        options.iter().map(|&(name, shown)| (name, shown.into())).collect()
    };
    Ok(vec![
        ("WorldOptions", probed(WorldOptions::default())),
        ("FixedOptions", probed(body(BodyType::Fixed)?)),
        ("MoverOptions", probed(body(BodyType::Mover)?)),
        ("ActorOptions", probed(body(BodyType::Actor)?)),
        ("DynamicOptions", probed(body(BodyType::Dynamic)?)),
        ("PlatformerOptions", probed(body(BodyType::Platformer)?)),
        ("TopDownOptions", probed(body(BodyType::TopDown)?)),
        ("Tuning", probed(TuningOptions::new(BodyType::Platformer))),
        ("MoveOptions", probed(MoveSpec::default())),
        ("Filter", probed(FilterOptions::default())),
        ("TileOptions", probed(TileOptions::new(None))),
        ("ZoneOptions", probed(ZoneOptions::default())),
        ("MoverPathOptions", listed(PATH)),
        ("LevelOptions", listed(LEVEL)),
        ("Placement", listed(PLACEMENT)),
        ("BoundsOptions", listed(BOUNDS)),
        ("GridOptions", [probed(GridSpec::default()), listed(&[("costs", "number[]")])].concat()),
        ("GraphOptions", [probed(GraphSpec::default()), listed(&[("area", "number[]")])].concat()),
    ])
}
