//! From a file's container and URIs to the bytes of each buffer view.

use std::ops::Range;

use draco_gltf::meshopt::decode_buffer_view;
use draco_gltf::{GltfError, MeshoptFilter, MeshoptMode};
use rayon::prelude::*;

use super::schema::{Buffer, Int, Meshopt, Root};
use crate::files::error::{invalid, quoted};
use crate::files::folder::Folder;
use crate::files::textures::Source;
use crate::files::{Cause, Result};

impl From<GltfError> for Cause {
    fn from(error: GltfError) -> Self {
        Self::Invalid(error.to_string())
    }
}

/// A file's JSON, and where its binary chunk is.
pub(super) fn split_container(bytes: &[u8]) -> Result<(String, Option<Range<usize>>)> {
    let mut bytes = bytes;
    if let [b'g', b'l', b'T', b'F', version, _, _, _, a, b, c, d, ..] = *bytes {
        if version != 2 {
            let what = format!("GLB version {version} is not supported");
            return Err(Cause::Unsupported {
                what,
                advice: "export it as glTF 2.0",
            });
        }
        let (declared, found) = (u32::from_le_bytes([a, b, c, d]) as usize, bytes.len());
        if found < declared {
            invalid!(
                "the header declares {declared} bytes, but the file is cut short after {found}"
            );
        }
        bytes = &bytes[..declared.max(12)];
    }
    let container = draco_gltf::parse_gltf_container(bytes)?;
    let binary = container.bin.map(|chunk| {
        let start = chunk.as_ptr().addr() - bytes.as_ptr().addr();
        start..start + chunk.len()
    });
    Ok((json_text(container.json), binary))
}

/// The JSON of a GLB, if its start holds all of that.
pub(super) fn leading_json(start: &[u8]) -> Option<String> {
    let (header, rest) = start.split_first_chunk::<20>()?;
    let [
        b'g',
        b'l',
        b'T',
        b'F',
        2,
        ..,
        a,
        b,
        c,
        d,
        b'J',
        b'S',
        b'O',
        b'N',
    ] = *header
    else {
        return None;
    };
    rest.get(..u32::from_le_bytes([a, b, c, d]) as usize)
        .map(json_text)
}

/// Some writers pad the JSON with zeros, not spaces.
fn json_text(chunk: &[u8]) -> String {
    String::from_utf8_lossy(chunk)
        .trim_end_matches('\0')
        .to_owned()
}

pub(in crate::files) fn decode_data_uri(uri: &str) -> Result<Vec<u8>> {
    Ok(draco_gltf::decode_data_uri(uri, None)?)
}

pub(super) fn locate<'a>(uri: &'a str, folder: &Folder) -> Result<Source<'a>> {
    if uri.starts_with("data:") {
        return Ok(Source::DataUri(uri));
    }
    // Some writers do not escape, so a name with a real percent sign is tried as it stands too.
    let unescaped = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let path = folder
        .find(&unescaped)
        .or_else(|cause| folder.find(uri).map_err(|_| cause))?;
    Ok(Source::File(path))
}

/// A range of one block of memory.
#[derive(Clone)]
struct Span {
    block: usize,
    range: Range<usize>,
}

/// The bytes of every buffer view.
#[derive(Default)]
pub(super) struct Views {
    blocks: Vec<Vec<u8>>,
    views: Vec<Span>,
}

impl Views {
    pub fn read(
        root: &Root,
        file: Vec<u8>,
        binary_chunk: Option<Range<usize>>,
        folder: &Folder,
    ) -> Result<Self> {
        let mut views = Self::default();
        let chunk = binary_chunk.map(|range| Span {
            range,
            ..views.keep(file)
        });
        // A buffer is read when first needed: meshopt's fallback buffers need not exist.
        let mut buffers = vec![None; root.buffers.len()];
        for (number, view) in root.buffer_views.iter().enumerate() {
            let (index, offset, length) = match view.meshopt() {
                Some(packed) => (packed.buffer, packed.byte_offset.0, packed.byte_length.0),
                None => (view.buffer, view.byte_offset.0, view.byte_length.0),
            };
            let buffer = index
                .of(&root.buffers, "buffer")
                .map_err(|cause| cause.within(format_args!("buffer view {number}")))?;
            let Span { block, range } = match &mut buffers[index.0] {
                Some(known) => known,
                unread => {
                    unread.insert(views.read_buffer(index.0, buffer, chunk.as_ref(), folder)?)
                }
            };
            if offset + length > range.len() {
                invalid!(
                    "buffer view {number} ends at byte {}, but its buffer has {}",
                    offset + length,
                    range.len()
                );
            }
            let start = range.start + offset;
            views.views.push(Span {
                block: *block,
                range: start..start + length,
            });
        }
        views.decompress_meshopt(root)?;
        Ok(views)
    }

    pub fn get(&self, view: Int) -> Result<&[u8]> {
        let span = view.of(&self.views, "buffer view")?;
        Ok(&self.blocks[span.block][span.range.clone()])
    }

    /// Replaces a view's bytes, or adds a view just past the last.
    pub fn set(&mut self, view: usize, bytes: Vec<u8>) {
        let span = self.keep(bytes);
        match self.views.get_mut(view) {
            Some(old) => *old = span,
            None => self.views.push(span),
        }
    }

    fn keep(&mut self, bytes: Vec<u8>) -> Span {
        let span = Span {
            block: self.blocks.len(),
            range: 0..bytes.len(),
        };
        self.blocks.push(bytes);
        span
    }

    fn read_buffer(
        &mut self,
        index: usize,
        buffer: &Buffer,
        chunk: Option<&Span>,
        folder: &Folder,
    ) -> Result<Span> {
        let name = match &buffer.uri {
            Some(uri) if !uri.starts_with("data:") => format!("buffer {}", quoted(uri)),
            _ => format!("buffer {index}"),
        };
        let span = match (&buffer.uri, chunk) {
            (Some(uri), _) => {
                let bytes = locate(uri, folder).and_then(|source| source.bytes());
                self.keep(bytes.map_err(|cause| cause.within(&name))?.into_owned())
            }
            (None, Some(chunk)) if index == 0 => chunk.clone(),
            (None, _) => invalid!("{name} has no URI, and no binary chunk holds it"),
        };
        let (declared, found) = (buffer.byte_length.0, span.range.len());
        if found < declared {
            invalid!("{name} should have {declared} bytes, but is cut short after {found}");
        }
        Ok(Span {
            range: span.range.start..span.range.start + declared,
            ..span
        })
    }

    fn decompress_meshopt(&mut self, root: &Root) -> Result<()> {
        let views = root.buffer_views.iter().enumerate();
        let packed: Vec<_> = views
            .filter_map(|(number, view)| Some((number, view.meshopt()?)))
            .collect();
        if packed.is_empty() {
            return Ok(());
        }
        let decoded: Vec<_> = packed
            .par_iter()
            .map(|&(view, meshopt)| decode_meshopt(self.get(Int(view))?, meshopt))
            .collect();
        for ((view, _), bytes) in packed.into_iter().zip(decoded) {
            self.set(
                view,
                bytes.map_err(|cause| cause.within(format_args!("buffer view {view}")))?,
            );
        }
        Ok(())
    }
}

fn decode_meshopt(source: &[u8], meshopt: &Meshopt) -> Result<Vec<u8>> {
    /// The vertex codec spends two bits, at the least, on one byte of each of 256 vertices.
    const BEST_RATIO: usize = 1024;
    let mode = MeshoptMode::from_name(&meshopt.mode)?;
    let filter = MeshoptFilter::from_name(meshopt.filter.as_deref().unwrap_or("NONE"))?;
    let (count, stride) = (meshopt.count.0, meshopt.byte_stride.0);
    if count.saturating_mul(stride) / BEST_RATIO > source.len() {
        invalid!(
            "{} compressed bytes cannot hold the {count} elements declared",
            source.len()
        );
    }
    let mut bytes = vec![0; count * stride];
    decode_buffer_view(&mut bytes, source, mode, filter, count, stride)?;
    Ok(bytes)
}
