//! Tiled's objects and object templates.

use std::rc::Rc;
use std::sync::Arc;

use carom_text::quoted;

use super::art::lenient;
use super::tile::TileUse;
use super::tileset::Tilesets;
use super::{Map, Place, Reader, class_of};
use crate::formats::document::{CONTENT, Node};
use crate::formats::figure::{Figure, Form, Pair, Transform};
use crate::io::files;
use crate::model::{
    ArtLayer, Error, Marks, Object, ObjectArt, Properties, Result, Value, Within, limits, object_place,
    without_flags,
};

/// An object as its file describes it, with what it takes from its template. Any such description
/// can be the template of another.
#[derive(Clone, Default)]
pub(super) struct Template {
    pub marks: Marks,
    pub figure: Figure,
    tile: Option<TileUse>,
    position: Pair,
    rotation: f64,
    is_hidden: bool,
    transparency: f64,
}

impl Template {
    pub fn placement(&self, layer_offset: Pair) -> Transform {
        Transform::IDENTITY.then_turn(self.rotation).then_move(self.position).then_move(layer_offset)
    }
}

impl Reader<'_, '_> {
    pub(super) fn objects(
        &mut self,
        layer: &Node<'_>,
        offset: Pair,
        mut art: Option<&mut ArtLayer>,
        map: &Map,
    ) -> Result<()> {
        let is_by_height = layer.text("draworder") != "index";
        let layer_place = super::place(layer);
        for node in layer.items("objects", "object") {
            self.reading.budget.objects.spend(1)?;
            let id = node.get("id").and_then(Node::as_number).map(|id| id.to_string()).unwrap_or_default();
            let own_place = || object_place(&id, node.text("name"));
            let place = || format!("{layer_place}: {}", own_place());
            let described = self.template_of(node, &map.tilesets, &map.path, &place);
            let object = described.and_then(|described| {
                let depth = if is_by_height { described.position[1] as f32 } else { 0.0 };
                self.object(&id, described, offset, art.as_deref_mut().map(|art| (art, depth)), map)
            });
            self.draft.objects.extend(self.reading.tolerate(object, place).within(own_place)?);
        }
        Ok(())
    }

    /// `art` is where its picture goes, and how deep.
    fn object(
        &mut self,
        id: &str,
        described: Template,
        offset: Pair,
        art: Option<(&mut ArtLayer, f32)>,
        map: &Map,
    ) -> Result<Object> {
        let (to, layer) = (described.placement(offset), self.draft.layers.len());
        let Some(tile) = &described.tile else {
            let outline = described.figure.outline(to, &mut self.reading.budget.vertices)?;
            let (is_text, vertices) =
                (matches!(described.figure.form, Form::Text), described.figure.vertices(to));
            let marks = self.with_defaults(described.marks, &["object"])?;
            return Ok(Object { is_text, vertices, ..Object::new(id.into(), marks, layer, outline) });
        };
        let (given, inherited, image) = (described.figure.size, &tile.tile().marks, tile.tile().size);
        let size = [0, 1].map(|axis| if given[axis] == 0.0 { image[axis] } else { given[axis] });
        let corner = [0, 1].map(|axis| -tile.tileset.anchor[axis] * size[axis]);
        let to = tile.placement(size).then_move(corner).then(to);
        let picture =
            Figure { form: Form::Box, size: image }.outline(to, &mut self.reading.budget.vertices)?;
        let frame = picture.bounds();
        let (outline, shapes) = tile.shapes(to, self.reading)?;

        let own = described.marks.inheriting(inherited);
        self.reading.budget.properties.spend(inherited.weight())?;
        let marks = Marks {
            source: if own.source.is_empty() { inherited.source.clone() } else { own.source },
            number: own.number.or_else(|| map.tilesets.gid_of(tile)),
            ..own
        };
        let marks = self.with_defaults(marks, &["object", "tile"])?;
        let mut object =
            Object { frame, shapes, ..Object::new(id.into(), marks, layer, outline.unwrap_or(picture)) };
        if let Some((art, depth)) = art.filter(|_| !described.is_hidden)
            && let Some(mut look) = tile.look(to, self.reading)
        {
            let first = art.piece_count();
            look.opacity = (1.0 - described.transparency) as f32;
            art.add(look, depth);
            object.art = ObjectArt { layer: self.draft.art.len(), pieces: first..art.piece_count() };
        }
        Ok(object)
    }

    /// Reads an object of the file `path`, whose gids refer to `tilesets`.
    pub(super) fn template_of(
        &mut self,
        node: &Node<'_>,
        tilesets: &Tilesets,
        path: &str,
        place: Place<'_>,
    ) -> Result<Template> {
        let mut object = match node.text("template") {
            "" => Template::default(),
            source => {
                let template = self.template(files::join(path, source));
                let mut object =
                    Template::clone(&*template.within(|| format!("template {}", quoted(source)))?);
                object.marks.source = files::file_stem(source).into();
                object.marks.number = None;
                object
            }
        };
        if !node.text("name").is_empty() {
            object.marks.name = node.text("name").into();
        }
        let mut own = self.marks(node, class_of(node), place);
        if let Some(text) = words(node) {
            own.properties = own.properties.inheriting(&Properties::new(vec![("text".into(), text)]));
        }
        let own = own.inheriting(&object.marks);
        object.marks = Marks { class: own.class, properties: own.properties, ..object.marks };
        self.reading.budget.properties.spend(object.marks.weight())?;
        if let Some(gid) = node.integer("gid")?.filter(|&gid| without_flags(gid) != 0) {
            object.tile = Some(tilesets.find(gid, self.reading)?);
            object.marks.number = Some(without_flags(gid));
        }
        object.position = node.pair(["x", "y"], [0.0, 0.0])?;
        object.figure.size = node.pair(["width", "height"], object.figure.size)?;
        object.is_hidden =
            node.flag("visible").ok().flatten().map_or(object.is_hidden, |is_visible| !is_visible);
        object.transparency = 1.0 - lenient(node, "opacity", 1.0 - object.transparency).clamp(0.0, 1.0);
        object.rotation = node.number("rotation")?.unwrap_or(object.rotation);
        object.figure.form = form(node)?.unwrap_or(object.figure.form);
        Ok(object)
    }

    fn template(&mut self, path: String) -> Result<Rc<Template>> {
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        let template = self.follow(&path, |reader, _, root, path| {
            let object = root.get("object").ok_or_else(|| Error::malformed("it is not a Tiled template"))?;
            // A template in a tile's collision shapes is read while its tileset still is.
            let tilesets =
                if object.get("gid").is_some() { reader.tilesets(root, path)? } else { Tilesets::default() };
            reader.template_of(object, &tilesets, path, &|| format!("template {}", quoted(path))).map(Rc::new)
        });
        self.templates.entry(path).or_insert(template).clone()
    }
}

/// What a text object says.
fn words(object: &Node<'_>) -> Option<Value> {
    let text = object.child("text");
    let words = [object.text("text"), text.text("text"), text.text(CONTENT)]
        .into_iter()
        .find(|words| !words.is_empty())?;
    Some(Value::Text(words.replace("\r\n", "\n").into()))
}

fn form(node: &Node<'_>) -> Result<Option<Form>> {
    if let Some(polygon) = node.get("polygon") {
        return Ok(Some(Form::Polygon(points(polygon)?)));
    }
    if let Some(polyline) = node.get("polyline") {
        return Ok(Some(Form::Polyline(points(polyline)?)));
    }
    for (key, form) in [("point", Form::Point), ("ellipse", Form::Ellipse), ("capsule", Form::Capsule)] {
        if node.flag(key)? == Some(true) || node.text("shape") == key {
            return Ok(Some(form));
        }
    }
    Ok(node.get("text").map(|_| Form::Text))
}

fn points(node: &Node<'_>) -> Result<Arc<[Pair]>> {
    if let Node::List(points) = node {
        limits::SHAPE_VERTICES.check(points.len())?;
        let coordinate = |point: &Node<'_>, key| {
            point.number(key)?.ok_or_else(|| point.is_not("a vertex", "an x and a y"))
        };
        return points.iter().map(|point| Ok([coordinate(point, "x")?, coordinate(point, "y")?])).collect();
    }
    let text = node.text("points");
    limits::SHAPE_VERTICES.check(text.matches(',').count())?;
    let mut numbers =
        text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
    let coordinate = |word: &str| {
        let word = Node::Text(word.into());
        word.as_number().ok_or_else(|| word.is_not("a coordinate", "a finite number"))
    };
    let mut points = Vec::new();
    while let Some(x) = numbers.next() {
        points.push([coordinate(x)?, coordinate(numbers.next().unwrap_or_default())?]);
        limits::SHAPE_VERTICES.check(points.len())?;
    }
    Ok(points.into())
}
