//! Levels typed as text, one character to a cell.

use carom::{Outline, Rect, Vec2};
use carom_text::quoted;

use crate::model::{
    CellsBuilder, Draft, Error, ErrorKind, Kind, Layer, LayerKind, Marks, Result, Role, limits,
};

const CELL: f32 = 16.0;

const LEGEND: [(&str, Role); 11] = [
    ("#", Role::Solid),
    ("/\\", Role::Solid),
    ("-=", Role::OneWay),
    ("Hh", Role::Ladder),
    ("^", Role::Hazard),
    ("Pp@", Role::Player),
    ("oO*$", Role::Coin),
    ("Ee", Role::Enemy),
    ("Gg", Role::Goal),
    ("Bb", Role::Ball),
    ("Cc", Role::Crate),
];

pub(crate) fn read(text: &str) -> Result<Draft> {
    let mut draft = Draft { tile_size: Vec2::splat(CELL), ..Draft::default() };
    let mut builder = CellsBuilder::new(Vec2::ZERO, draft.tile_size);
    let [mut width, mut height] = [0, 0];
    limits::LAYER_CELLS.check(text.len())?;
    let is_figures = text.bytes().all(|byte| byte.is_ascii_digit() || b",- \t\r\n".contains(&byte));
    if is_figures && text.contains(',') {
        let cause = "this is a layer exported as CSV, which leaves out what its numbers mean; open the .ldtk or \
                     .tmx file that it came from";
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.trim_end().split(ending).map(str::trim_end).zip(1..);
    for ((line, number), y) in lines.skip_while(|(line, _)| line.is_empty()).zip(0..) {
        for (letter, x) in line.chars().zip(0..) {
            if !matches!(letter, '.' | ' ' | '\u{a0}') {
                builder.push([x, y], letter.into(), || kind(letter, number, x + 1))?;
            }
            width = width.max(x + 1);
        }
        height = y + 1;
    }
    let mut layer = Layer::new(Marks { name: "grid".into(), ..Marks::default() }, LayerKind::Tiles);
    layer.cells = Some(builder.finish(&layer.place(), &mut draft.warnings));
    draft.layers.push(layer);
    let size = Vec2::new(width as f32, height as f32) * CELL;
    draft.declared_bounds = Some(Rect::from_corner(Vec2::ZERO, size.min(Vec2::splat(carom::LIMIT))));
    Ok(draft)
}

fn kind(letter: char, line: usize, column: i64) -> Result<Kind> {
    let name = letter.to_string();
    let Some((_, role)) = LEGEND.iter().find(|(letters, _)| letters.contains(letter)) else {
        return Err(Error::malformed(format_args!(
            "not a Tiled map, an LDtk project or a text grid: line {line}, column {column} has {}, and a grid \
             has only # / \\ - H ^ P o E G B C, dots and spaces",
            quoted(&name)
        )));
    };
    let outline = match (letter, role) {
        ('/', _) => Some(Outline::polygon([[0.0, CELL], [CELL, 0.0], [CELL, CELL]])?),
        ('\\', _) => Some(Outline::polygon([[0.0, 0.0], [CELL, CELL], [0.0, CELL]])?),
        (_, Role::Ball) => Some(carom::Circle::new(Vec2::splat(CELL / 2.0), CELL / 2.0).into()),
        _ => None,
    };
    Ok(Kind::new(Marks { name: name.into(), class: role.name().into(), ..Marks::default() }, outline))
}
