//! Tile layer data: gids as CSV, or as base64 with zlib, gzip or zstd.
//! They are decoded as a stream, so that no more is unpacked than the layer's declared size needs.

use std::io::{self, Read};

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::read::DecoderReader;
use carom_text::quoted;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::formats::document::{CONTENT, Node};
use crate::model::{Error, ErrorKind, Result, Within, cell_count, limits, without_flags};

/// A finite layer, or one chunk of an infinite one.
struct Block<'n, 'a> {
    corner: [i32; 2],
    size: [u32; 2],
    content: Option<&'n Node<'a>>,
    is_chunk: bool,
}

/// XML has a `<data>` element for what JSON keeps in the layer itself.
fn holder<'n, 'a>(layer: &'n Node<'a>) -> &'n Node<'a> {
    layer.get("data").filter(|data| matches!(data, Node::Map(_))).unwrap_or(layer)
}

fn blocks<'n, 'a>(layer: &'n Node<'a>, map_size: [u32; 2]) -> Result<Vec<Block<'n, 'a>>> {
    let content = |node: &'n Node<'a>| node.get(CONTENT).or_else(|| node.get("data"));
    let chunks = holder(layer).items("chunks", "chunk").map(|chunk| {
        let corner = [chunk.required("x")?, chunk.required("y")?];
        let size = [chunk.required("width")?, chunk.required("height")?];
        Ok(Block { corner, size, content: content(chunk), is_chunk: true })
    });
    let chunks = chunks.collect::<Result<Vec<_>>>().within(|| "a chunk")?;
    let content = content(holder(layer));
    let is_empty_and_infinite = map_size == [0, 0] && content.is_none();
    if !chunks.is_empty() || is_empty_and_infinite {
        return Ok(chunks);
    }
    let size =
        [layer.integer("width")?.unwrap_or(map_size[0]), layer.integer("height")?.unwrap_or(map_size[1])];
    let corner = [layer.integer("x")?.unwrap_or(0), layer.integer("y")?.unwrap_or(0)];
    Ok(vec![Block { corner, size, content, is_chunk: false }])
}

pub(super) fn count_cells(layer: &Node<'_>, map_size: [u32; 2]) -> Result<u64> {
    let cells =
        blocks(layer, map_size)?.iter().map(|block| cell_count(block.size)).fold(0, u64::saturating_add);
    limits::LAYER_CELLS.check(cells).within(|| format!("{cells} cells"))?;
    Ok(cells)
}

/// Calls `visit` with each cell that is not empty.
pub(super) fn read(
    layer: &Node<'_>,
    map_size: [u32; 2],
    mut visit: impl FnMut([i64; 2], u32) -> Result<()>,
) -> Result<()> {
    let (encoding, compression) = (holder(layer).text("encoding"), holder(layer).text("compression"));
    for block in blocks(layer, map_size)? {
        let result = read_block(&block, encoding, compression, &mut visit);
        let [x, y] = block.corner;
        if block.is_chunk { result.within(|| format!("the chunk at {x},{y}")) } else { result }?;
    }
    Ok(())
}

fn read_block(
    block: &Block<'_, '_>,
    encoding: &str,
    compression: &str,
    visit: &mut impl FnMut([i64; 2], u32) -> Result<()>,
) -> Result<()> {
    let ([width, height], expected, [left, top]) =
        (block.size, cell_count(block.size), block.corner.map(i64::from));
    let (mut found, mut cell) = (0, [left, top]);
    let mut next = |gid: u32| {
        found += 1;
        if found > expected {
            return Err(Error::malformed(format_args!(
                "its data is longer than its {width} × {height} cells"
            )));
        }
        if without_flags(gid) != 0 {
            visit(cell, gid)?;
        }
        cell =
            if cell[0] + 1 == left + i64::from(width) { [left, cell[1] + 1] } else { [cell[0] + 1, cell[1]] };
        Ok(())
    };
    match (block.content, encoding.to_ascii_lowercase().as_str()) {
        (None, _) => {}
        (Some(Node::Ids(gids)), _) => gids.iter().try_for_each(|&gid| next(gid))?,
        (Some(Node::List(gids)), _) => gids.iter().try_for_each(|gid| next(listed_gid(gid)?))?,
        (Some(Node::Text(text)), "base64") => read_base64(text, compression, expected, next)?,
        (Some(Node::Text(text)), "csv" | "") => read_csv(text, next)?,
        (Some(Node::Text(_)), _) => return Err(unsupported("encoding", encoding)),
        (Some(other), _) => return Err(other.is_not("data", "a list of tile ids")),
    }
    if found < expected {
        let cause = format!("its data is truncated: it has {found} of its {width} × {height} cells");
        return Err(Error::malformed(cause));
    }
    Ok(())
}

/// Exporters that have only signed integers write flipped tiles as negative numbers.
fn listed_gid(node: &Node<'_>) -> Result<u32> {
    let whole = node.as_number().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    let gid =
        whole.and_then(|gid| u32::try_from(gid).ok().or(i32::try_from(gid).ok().map(i32::cast_unsigned)));
    gid.filter(|&gid| whole >= Some(0) || without_flags(gid) < 1 << 24)
        .ok_or_else(|| node.is_not("a cell", "a tile id"))
}

fn read_csv(text: &str, mut next: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let is_gap = |byte: u8| byte == b',' || byte.is_ascii_whitespace();
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        let (start, mut gid) = (at, 0u64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at).filter(|_| at - start < 10) {
            gid = gid * 10 + u64::from(digit - b'0');
            at += 1;
        }
        match u32::try_from(gid) {
            Ok(gid) if bytes.get(at).is_none_or(|&byte| is_gap(byte)) => {
                if at > start {
                    next(gid)?;
                }
            }
            _ => {
                at += bytes[at..].iter().take_while(|&&byte| !is_gap(byte)).count();
                next(listed_gid(&Node::Text(text[start..at].into()))?)?;
            }
        }
        at += 1;
    }
    Ok(())
}

fn read_base64(
    text: &str,
    compression: &str,
    cells: u64,
    mut next: impl FnMut(u32) -> Result<()>,
) -> Result<()> {
    const CONFIG: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const ENGINE: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, CONFIG);
    let damaged = |cause: &dyn std::fmt::Display| {
        let format = if compression.is_empty() { "base64" } else { compression };
        Error::malformed(format_args!("its {format} data is truncated or damaged: {cause}"))
    };
    let packed = DecoderReader::new(WithoutWhitespace(text.as_bytes()), &ENGINE);
    let mut bytes: Box<dyn Read> = match compression.to_ascii_lowercase().as_str() {
        "" | "none" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => {
            // The decoder fills a whole window before it yields a byte.
            let window = (8 * cells).max(8 << 20);
            Box::new(
                StreamingDecoder::new_with_max_window_size(packed, window)
                    .map_err(|error| damaged(&error))?,
            )
        }
        _ => return Err(unsupported("compression", compression)),
    };
    let mut batch = Vec::new();
    loop {
        batch.clear();
        if bytes.by_ref().take(1 << 16).read_to_end(&mut batch).map_err(|error| damaged(&error))? == 0 {
            return Ok(());
        }
        let (gids, rest) = batch.as_chunks();
        gids.iter().try_for_each(|&gid| next(u32::from_le_bytes(gid)))?;
        if !rest.is_empty() {
            return Err(damaged(&"it ends in the middle of a cell"));
        }
    }
}

fn unsupported(what: &str, name: &str) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format_args!("its {what} {} is not one that Tiled writes", quoted(name)),
    )
}

/// Reformatted XML wraps and indents its base64.
struct WithoutWhitespace<'a>(&'a [u8]);

impl Read for WithoutWhitespace<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0 = self.0.trim_ascii_start();
        let run = self.0.iter().take(buffer.len()).take_while(|byte| !byte.is_ascii_whitespace()).count();
        self.0.read(&mut buffer[..run])
    }
}
