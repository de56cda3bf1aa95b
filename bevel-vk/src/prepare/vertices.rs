//! Shares vertices wherever every attribute is equal, and splits them where one is not.

use std::iter::successors;

use bytemuck::{Pod, bytes_of, cast_slice};

use crate::model::Object;

const NONE: u32 = u32::MAX;
/// Keeps the tip of a faceted cone from taking quadratic time. Beyond it a vertex is only repeated.
const MAX_CANDIDATES: usize = 32;

/// Every attribute that the object has, as its bytes and the size of one vertex's.
fn columns(object: &Object) -> Vec<(&[u8], usize)> {
    // Spelled out, so that a new attribute cannot be forgotten.
    let Object {
        name: _,
        indices: _,
        primitives: _,
        positions,
        normals,
        tangents,
        uvs,
        colors,
        joints,
        weights,
        widths,
        edge_strengths,
        side_strengths,
        tiles,
        dominant,
        morph_targets,
    } = object;
    let fixed: [&[u8]; _] = [
        cast_slice(positions),
        cast_slice(normals),
        cast_slice(tangents),
        cast_slice(&uvs[0]),
        cast_slice(&uvs[1]),
        cast_slice(colors),
        cast_slice(joints),
        cast_slice(weights),
        cast_slice(widths),
        cast_slice(edge_strengths),
        cast_slice(side_strengths),
        cast_slice(tiles),
        cast_slice(dominant),
    ];
    let morphed = morph_targets
        .iter()
        .flat_map(|target| [&target.positions, &target.normals, &target.tangents])
        .map(|offsets| cast_slice(offsets));
    let present = fixed
        .into_iter()
        .chain(morphed)
        .filter(|bytes| !bytes.is_empty());
    present
        .map(|bytes| (bytes, bytes.len() / positions.len()))
        .collect()
}

/// The same triangles over as few vertices as can hold one more value for each corner, and that
/// value for each of those vertices.
///
/// `places` numbers each corner's place, as welded points or the object's own indices do. Only
/// corners at one place are compared, which is several times faster than hashing them all.
pub(super) fn reshare<T: Pod>(
    object: &Object,
    places: &[u32],
    value: impl Fn(usize) -> T,
) -> (Object, Vec<T>) {
    let columns = columns(object);
    let alike = |a: u32, b: u32| {
        a == b
            || columns.iter().all(|&(bytes, size)| {
                bytes[a as usize * size..][..size] == bytes[b as usize * size..][..size]
            })
    };
    let (mut sources, mut values) = (Vec::new(), Vec::<T>::new());
    // The vertices made at each place, as a list from the latest back.
    let mut latest = vec![NONE; places.iter().max().map_or(0, |&last| last as usize + 1)];
    let mut earlier = Vec::new();
    let mut indices = Vec::with_capacity(object.indices.len());
    for (corner, (&vertex, &place)) in object.indices.iter().zip(places).enumerate() {
        let (value, latest) = (value(corner), &mut latest[place as usize]);
        let link = |made: u32| (made != NONE).then_some(made);
        let found = successors(link(*latest), |&made| link(earlier[made as usize]))
            .take(MAX_CANDIDATES)
            .find(|&made| {
                bytes_of(&values[made as usize]) == bytes_of(&value)
                    && alike(sources[made as usize], vertex)
            });
        indices.push(found.unwrap_or_else(|| {
            earlier.push(std::mem::replace(latest, sources.len() as u32));
            sources.push(vertex);
            values.push(value);
            *latest
        }));
    }
    (object.remapped(&sources, indices), values)
}
