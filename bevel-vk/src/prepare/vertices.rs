//! Shares vertices wherever every attribute is equal, and splits them where one is not.

use std::hash::{BuildHasher, Hasher};

use bytemuck::{Pod, bytes_of, cast_slice};
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::model::Object;

const NONE: u32 = u32::MAX;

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
pub(super) fn reshare<T: Pod>(object: &Object, value: impl Fn(usize) -> T) -> (Object, Vec<T>) {
    let columns = columns(object);
    let attributes = |vertex: u32| {
        let columns = columns.iter();
        columns.map(move |&(bytes, size)| &bytes[vertex as usize * size..][..size])
    };
    let state = DefaultHashBuilder::default();
    let hash = |vertex: u32, value: &T| {
        let mut hasher = state.build_hasher();
        attributes(vertex).for_each(|bytes| hasher.write(bytes));
        hasher.write(bytes_of(value));
        hasher.finish()
    };

    let (mut sources, mut values) = (Vec::new(), Vec::<T>::new());
    let mut table = HashTable::<u32>::with_capacity(object.positions.len());
    // Most corners repeat the last one at their vertex, and need no hashing.
    let mut latest = vec![NONE; object.positions.len()];
    let indices = object.indices.iter().enumerate().map(|(corner, &vertex)| {
        let value = value(corner);
        let same_value = |made: u32| bytes_of(&values[made as usize]) == bytes_of(&value);
        let latest = &mut latest[vertex as usize];
        if *latest == NONE || !same_value(*latest) {
            let source = |made: u32| sources[made as usize];
            let entry = table.entry(
                hash(vertex, &value),
                |&made| same_value(made) && attributes(source(made)).eq(attributes(vertex)),
                |&made| hash(source(made), &values[made as usize]),
            );
            *latest = *entry.or_insert(sources.len() as u32).get();
            if *latest as usize == sources.len() {
                sources.push(vertex);
                values.push(value);
            }
        }
        *latest
    });
    let indices = indices.collect();
    (object.remapped(&sources, indices), values)
}
