//! A mesh's triangles with every attribute they have, known here or not.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::cast_slice;
use serde_json::Value;

use super::column::{Column, Storage};
use super::glb::{index, items, members};
use crate::files::error::{invalid, quoted};
use crate::files::gltf::Document;
use crate::files::{Cause, Result, tidy};
use crate::model::{Material, Object};

/// The corners are those of the model's object, in the same order.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub corners: Vec<u32>,
    pub vertex_count: usize,
    /// The corners of each primitive. Points and lines have none.
    pub primitives: Vec<Range<u32>>,
    pub columns: Vec<Column>,
}

impl Table {
    /// Reads mesh `number`, with the attributes that `mesh` lists.
    pub fn of_mesh(document: &Document, number: usize, mesh: &Value) -> Result<Self> {
        let primitives = items(&mesh["primitives"]);
        let mut table = Self::default();
        let mut used_rows = Vec::new();
        for primitive in 0..primitives.len() {
            let mut indices = document
                .triangles(number, primitive)
                .map_err(|error| error.cause)?;
            let (rows, start) = (tidy::compact(&mut indices), table.corners.len() as u32);
            table.corners.extend(
                indices
                    .iter()
                    .map(|index| index + table.vertex_count as u32),
            );
            table.primitives.push(start..table.corners.len() as u32);
            used_rows.push((table.vertex_count, rows));
            table.vertex_count += used_rows[primitive].1.len();
        }
        for (primitive, (first, rows)) in used_rows
            .iter()
            .enumerate()
            .filter(|(_, (_, rows))| !rows.is_empty())
        {
            let targets = items(&primitives[primitive]["targets"])
                .iter()
                .zip((0..).map(Some));
            for (attributes, target) in [(&primitives[primitive]["attributes"], None)]
                .into_iter()
                .chain(targets)
            {
                for (name, accessor) in members(attributes) {
                    let (storage, values) = read(document, accessor, rows)
                        .map_err(|cause| cause.within(quoted(name)))?;
                    let column = table.column(name, target, storage.width)?;
                    column.storage[primitive] = Some(storage);
                    let slots = column.values.chunks_exact_mut(column.width).skip(*first);
                    for (slot, row) in slots.zip(values.chunks_exact(storage.width)) {
                        slot[..row.len()].copy_from_slice(row);
                    }
                }
            }
        }
        Ok(table)
    }

    /// The column of this name, added if need be. Colours with and without alpha share one.
    fn column(&mut self, name: &str, target: Option<usize>, width: usize) -> Result<&mut Column> {
        let width = if name.starts_with("COLOR_") {
            width.max(4)
        } else {
            width
        };
        let found = self
            .columns
            .iter()
            .position(|column| column.name == name && column.target == target);
        let at = found.unwrap_or_else(|| {
            self.set(
                name,
                target,
                Storage::floats(width),
                vec![0.0; width * self.vertex_count],
            );
            let added = self.columns.len() - 1;
            self.columns[added].storage.fill(None);
            added
        });
        if self.columns[at].width != width {
            invalid!(
                "the attribute {} has different types in one mesh",
                quoted(name)
            );
        }
        Ok(&mut self.columns[at])
    }

    /// The attributes of an object that has normals, but for its skin and morph targets.
    pub fn of_object(object: &Object, materials: &[Material]) -> Self {
        let mut table = Self {
            corners: object.indices.clone(),
            vertex_count: object.positions.len(),
            primitives: object
                .primitives
                .iter()
                .map(|primitive| primitive.indices.clone())
                .collect(),
            columns: Vec::new(),
        };
        let textures = object
            .primitives
            .iter()
            .flat_map(|primitive| materials[primitive.material].textures());
        let sampled_sets = textures
            .flatten()
            .map(|texture| texture.uv_set + 1)
            .max()
            .unwrap_or(0);
        let given_sets = object
            .uvs
            .iter()
            .rposition(|uvs| !uvs.is_empty())
            .map_or(0, |last| last + 1);
        for (set, uvs) in object
            .uvs
            .iter()
            .enumerate()
            .take(sampled_sets.max(given_sets))
        {
            let mut values = cast_slice(uvs).to_vec();
            values.resize(2 * table.vertex_count, 0.0);
            table.set(&format!("TEXCOORD_{set}"), None, Storage::floats(2), values);
        }
        let tiles: Vec<_> = object.tiles.iter().map(|&tile| tile as f32).collect();
        let marks: Vec<_> = object.dominant.iter().copied().map(f32::from).collect();
        let attributes: [(_, &[f32]); _] = [
            ("POSITION", cast_slice(&object.positions)),
            ("NORMAL", cast_slice(&object.normals)),
            ("TANGENT", cast_slice(&object.tangents)),
            ("COLOR_0", cast_slice(&object.colors)),
            ("_BEVEL_WIDTH", &object.widths),
            ("_BEVEL_STRENGTH", &object.edge_strengths),
            ("_BEVEL_SIDE_STRENGTH", cast_slice(&object.side_strengths)),
            ("_BEVEL_TILE", &tiles),
            ("_BEVEL_DOMINANT", &marks),
        ];
        for (name, values) in attributes
            .into_iter()
            .filter(|(_, values)| !values.is_empty())
        {
            table.set(
                name,
                None,
                Storage::floats(values.len() / table.vertex_count),
                values.to_vec(),
            );
        }
        table
    }

    pub fn get(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.is(name))
    }

    /// Gives every primitive an attribute, in place of any it has by that name.
    pub fn set(&mut self, name: &str, target: Option<usize>, storage: Storage, values: Vec<f32>) {
        self.columns
            .retain(|column| column.name != name || column.target != target);
        let (width, storage) = (storage.width, vec![Some(storage); self.primitives.len()]);
        self.columns.push(Column {
            name: name.into(),
            target,
            width,
            values,
            storage,
        });
    }

    /// Splits vertices wherever the corners' `keys` differ. Returns each new vertex's key.
    pub fn split(&mut self, keys: &[u32]) -> Vec<u32> {
        let mut numbers = HashMap::<_, _, foldhash::fast::RandomState>::default();
        let (mut sources, mut vertex_keys) = (Vec::new(), Vec::new());
        for (corner, &key) in self.corners.iter_mut().zip(keys) {
            *corner = *numbers.entry((*corner, key)).or_insert_with(|| {
                sources.push(*corner);
                vertex_keys.push(key);
                sources.len() as u32 - 1
            });
        }
        self.gather(&sources);
        vertex_keys
    }

    /// Gives every corner a vertex of its own.
    pub fn unshare(&mut self) {
        let sources = std::mem::take(&mut self.corners);
        self.gather(&sources);
        self.corners.extend(0..sources.len() as u32);
    }

    fn gather(&mut self, sources: &[u32]) {
        for column in &mut self.columns {
            column.values = rows(&column.values, column.width, sources);
        }
        self.vertex_count = sources.len();
    }

    /// Takes the normals of an object with the same corners, and what depends on them.
    pub fn adopt_normals(&mut self, object: &Object) {
        let vertices = self.split(&object.indices);
        let gather = |values, width| rows(values, width, &vertices);
        self.set(
            "NORMAL",
            None,
            Storage::floats(3),
            gather(cast_slice(&object.normals), 3),
        );
        for (number, target) in object
            .morph_targets
            .iter()
            .enumerate()
            .filter(|(_, target)| !target.normals.is_empty())
        {
            self.set(
                "NORMAL",
                Some(number),
                Storage::floats(3),
                gather(cast_slice(&target.normals), 3),
            );
        }
        let tangents = self
            .columns
            .iter_mut()
            .find(|column| column.is("TANGENT") && column.width == 4);
        if let Some(tangents) = tangents.filter(|_| !object.tangents.is_empty()) {
            tangents.values = gather(cast_slice(&object.tangents), 4);
            tangents.unquantize();
        }
    }
}

fn rows(values: &[f32], width: usize, vertices: &[u32]) -> Vec<f32> {
    let mut rows = Vec::with_capacity(width * vertices.len());
    for &vertex in vertices {
        rows.extend_from_slice(&values[vertex as usize * width..][..width]);
    }
    rows
}

/// Some rows of an accessor.
fn read(document: &Document, accessor: &Value, rows: &[u32]) -> Result<(Storage, Vec<f32>)> {
    let accessor = document
        .accessor(index(accessor).unwrap_or(usize::MAX))
        .map_err(|error| error.cause)?;
    let storage = Storage {
        width: accessor.components(),
        component: accessor.component(),
        normalized: accessor.normalized(),
    };
    if rows
        .last()
        .is_some_and(|&last| last as usize >= accessor.count())
    {
        return Err(Cause::Invalid(
            "it has fewer elements than there are positions".into(),
        ));
    }
    Ok((storage, accessor.rows(rows)))
}
