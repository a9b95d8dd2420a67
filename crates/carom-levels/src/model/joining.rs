//! Putting the maps of a world together, once each has its roles.

use std::sync::Arc;

use carom::{Outline, Rect, Vec2};
use carom_text::quoted;

use super::{Draft, Error, Result, Value, Within};

/// The chosen map comes first, so that its player is the one who plays.
pub(crate) fn join(mut maps: Vec<Draft>, chosen: usize) -> Result<Draft> {
    maps[..=chosen].rotate_right(1);
    let Draft { ref name, tile_size, background, ref properties, player, .. } = maps[0];
    let (name, properties) = (name.clone(), properties.clone());
    let mut whole = Draft { name, tile_size, background, properties, player, ..Draft::default() };
    for map in maps {
        let place = format!("map {}", quoted(&map.name));
        append(&mut whole, map).within(|| place)?;
    }
    Ok(whole)
}

fn append(whole: &mut Draft, mut map: Draft) -> Result<()> {
    let offset = map.world_position;
    let moved = |rect: Rect| {
        rect.translated(offset)
            .validate()
            .map_err(|_| Error::malformed("it reaches beyond ±1,000,000 in its world"))
    };
    let bounds = moved(map.bounds())?;
    whole.declared_bounds = Some(whole.declared_bounds.map_or(bounds, |others| others.union(bounds)));
    let (layers, objects, art) = (whole.layers.len(), whole.objects.len(), whole.art.len());
    // Each map numbers its own objects.
    let own_id = |id: &str| Arc::from(format!("{}/{id}", map.name));
    let own_reference =
        |value| if let Value::Reference(id) = value { Value::Reference(own_id(&id)) } else { value };
    for layer in &mut map.layers {
        layer.objects = objects + layer.objects.start..objects + layer.objects.end;
        layer.marks.properties = layer.marks.properties.mapped(&own_reference);
        if let Some(cells) = &mut layer.cells {
            cells.bounds().map(moved).transpose()?;
            cells.origin = moved(Rect::from_corner(cells.origin, Vec2::ZERO))?.min;
        }
    }
    for object in &mut map.objects {
        object.outline =
            Outline::from_parts(object.outline.parts().iter().map(|part| part.translated(offset)))?;
        (object.id, object.frame) = (own_id(&object.id), moved(object.frame)?);
        object.marks.properties = object.marks.properties.mapped(&own_reference);
        object.path_start = object.path_start.map(|start| start.translated(offset));
        object.vertices = object.vertices.iter().map(|&vertex| vertex + offset).collect();
        object.layer += layers;
        object.art.layer += art;
    }
    for art in &mut map.art {
        art.layer = art.layer.map(|layer| layer + layers);
        art.origin += offset;
        art.parallax.origin += offset;
    }
    whole.layers.append(&mut map.layers);
    whole.objects.append(&mut map.objects);
    whole.art.append(&mut map.art);
    whole.warnings.append(map.warnings);
    Ok(())
}
