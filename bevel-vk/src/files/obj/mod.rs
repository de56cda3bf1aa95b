//! Wavefront OBJ: each `o` is one object, whatever its groups and materials.

mod mtl;
mod smoothing;
mod statements;

use std::ops::Range;

use super::folder::Folder;
use super::polygon::Triangulator;
use super::text::without_bom;
use super::tidy::NO_NORMAL;
use super::{LoadOptions, Result};
use crate::model::{Model, Object, Primitive};

/// An index that a corner does not give.
const ABSENT: u32 = u32::MAX;

/// Indices into the file's arrays, from zero.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Corner {
    position: u32,
    uv: u32,
    normal: u32,
}

/// Consecutive faces with the same object, material and smoothing group.
#[derive(Clone, Default)]
struct Run {
    object: usize,
    /// Index into `Contents::materials`.
    material: usize,
    /// Zero is no group.
    smoothing: u32,
    faces: Range<usize>,
}

/// What an OBJ's statements say, with every index in range.
#[derive(Default)]
struct Contents {
    positions: Vec<[f32; 3]>,
    /// Linear, for each position up to the last that has one.
    colors: Vec<[f32; 4]>,
    uvs: Vec<[f32; 2]>,
    normals: Vec<[f32; 3]>,
    corners: Vec<Corner>,
    /// Where each face starts in `corners`, and where the last one ends.
    face_starts: Vec<u32>,
    runs: Vec<Run>,
    objects: Vec<String>,
    /// The names in use. The first is empty, for faces with no material.
    materials: Vec<Vec<u8>>,
    libraries: Vec<String>,
    warnings: Vec<String>,
}

impl Contents {
    fn face(&self, face: usize) -> Range<usize> {
        self.face_starts[face] as usize..self.face_starts[face + 1] as usize
    }
}

pub(super) fn read(bytes: Vec<u8>, folder: &Folder, options: &LoadOptions) -> Result<Model> {
    let mut contents = statements::read(&without_bom(bytes))?;
    smoothing::add_normals(&mut contents);
    contents.runs.sort_by_key(|run| (run.object, run.material));

    let mut builder = Builder::new(&contents);
    let objects = contents
        .runs
        .chunk_by(|a, b| a.object == b.object)
        .map(|runs| builder.object(runs));
    let mut model = Model::from_objects(objects.collect(), Vec::new());
    model.warnings = std::mem::take(&mut contents.warnings);
    mtl::add_materials(&mut model, &contents, folder, options)?;
    Ok(model)
}

/// Makes objects whose vertices are the distinct corners.
struct Builder<'a> {
    contents: &'a Contents,
    triangulator: Triangulator,
    vertices: Vertices,
}

impl<'a> Builder<'a> {
    fn new(contents: &'a Contents) -> Self {
        let vertices = Vertices {
            newest: vec![ABSENT; contents.positions.len()],
            list: Vec::new(),
        };
        Self {
            contents,
            triangulator: Triangulator::default(),
            vertices,
        }
    }

    fn object(&mut self, runs: &[Run]) -> Object {
        let contents = self.contents;
        let mut object = Object {
            name: contents.objects[runs[0].object].clone(),
            ..Object::default()
        };
        for runs in runs.chunk_by(|a, b| a.material == b.material) {
            let start = object.indices.len() as u32;
            for face in runs.iter().flat_map(|run| run.faces.clone()) {
                let corners = &contents.corners[contents.face(face)];
                let position =
                    |corner: usize| contents.positions[corners[corner].position as usize];
                let triangles = self.triangulator.cut(corners.len(), position);
                object.indices.extend(
                    triangles
                        .iter()
                        .map(|&at| self.vertices.index(corners[at as usize])),
                );
            }
            let indices = start..object.indices.len() as u32;
            object.primitives.push(Primitive {
                indices,
                material: runs[0].material,
            });
        }
        object.positions =
            self.vertices
                .gather(&contents.positions, |corner| corner.position, [0.0; 3]);
        object.colors = self
            .vertices
            .gather(&contents.colors, |corner| corner.position, [1.0; 4]);
        object.normals = self
            .vertices
            .gather(&contents.normals, |corner| corner.normal, NO_NORMAL);
        object.uvs[0] = self
            .vertices
            .gather(&contents.uvs, |corner| corner.uv, [0.0; 2]);
        self.vertices.clear();
        object
    }
}

/// The distinct corners of one object, chained by position, which is faster than hashing them.
struct Vertices {
    /// For each position, the latest vertex there.
    newest: Vec<u32>,
    /// Each vertex, with the one before it at the same position.
    list: Vec<(Corner, u32)>,
}

impl Vertices {
    /// Keeps the hub of a huge fan from taking quadratic time, at the price of a repeated vertex.
    const LONGEST_SEARCH: usize = 32;

    #[inline]
    fn index(&mut self, corner: Corner) -> u32 {
        let newest = &mut self.newest[corner.position as usize];
        let mut candidate = *newest;
        for _ in 0..Self::LONGEST_SEARCH {
            match self.list.get(candidate as usize) {
                Some(&(known, _)) if known == corner => return candidate,
                Some(&(_, older)) => candidate = older,
                None => break,
            }
        }
        self.list.push((corner, *newest));
        *newest = self.list.len() as u32 - 1;
        *newest
    }

    /// One attribute of every vertex; empty if none has it.
    fn gather<T: Copy>(&self, values: &[T], index: impl Fn(&Corner) -> u32, absent: T) -> Vec<T> {
        let found = self
            .list
            .iter()
            .map(|(corner, _)| values.get(index(corner) as usize));
        if values.is_empty() || found.clone().all(|value| value.is_none()) {
            return Vec::new();
        }
        found.map(|value| *value.unwrap_or(&absent)).collect()
    }

    fn clear(&mut self) {
        for (corner, _) in self.list.drain(..) {
            self.newest[corner.position as usize] = ABSENT;
        }
    }
}
