//! A model's objects on the GPU, prepared for one method.

mod input;
pub(super) mod vertex;

pub use input::{BevelData, ClassicLayout, PreparedObject};

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{BufferUsageFlags as Usage, IndexType};
use bevel_core::field::FieldView;
use bytemuck::cast_slice;
use glam::Vec3;

use super::shader_data::{OBJECT_SET, ObjectData};
use super::variant::Method;
use crate::gpu::{
    Buffer, DescriptorSets, Error, Gpu, Recorder, Resource, Result, Stream, Uploader,
};
use crate::model::{Bounds, Object, Primitive};

/// A model's objects on the GPU, prepared for one method.
pub struct Geometry {
    pub(super) gpu: Arc<Gpu>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) sets: DescriptorSets,
}

impl Geometry {
    /// Uploads one item for each of a model's objects, in order. Any thread may do this.
    pub fn upload(gpu: &Arc<Gpu>, objects: &[PreparedObject]) -> Result<Self> {
        let mut uploader = Uploader::new(gpu)?;
        let mut sets = DescriptorSets::new(gpu, OBJECT_SET, objects.len())?;
        let mut meshes = Vec::with_capacity(objects.len());
        for (index, prepared) in objects.iter().enumerate() {
            prepared.check()?;
            let mesh = Mesh::upload(gpu, &mut uploader, prepared)?;
            sets.write(index, [Resource::Buffer(&mesh.buffer, mesh.morphs.clone())]);
            meshes.push(mesh);
        }
        uploader.finish()?;
        let gpu = gpu.clone();
        Ok(Self { gpu, meshes, sets })
    }
}

/// One object: a single buffer, and what planning a frame needs to know of it.
pub(super) struct Mesh {
    buffer: Buffer,
    streams: [Stream; 3],
    /// None where the vertices are drawn in order.
    indices: Option<(u64, IndexType)>,
    crease_offset: u64,
    morphs: Range<u64>,
    pub corners: u32,
    pub crease_ends: u32,
    pub primitives: Vec<Primitive>,
    pub method: Method,
    pub data: ObjectData,
    /// The radius its field was built for, if it has one.
    pub field_radius: Option<f32>,
    pub has_colors: bool,
    pub has_widths: bool,
    pub extent: Extent,
}

impl Mesh {
    fn upload(gpu: &Gpu, uploader: &mut Uploader, prepared: &PreparedObject) -> Result<Self> {
        let unshared = needs_unsharing(prepared).then(|| prepared.unshared());
        let (object, creases) = match &unshared {
            Some((object, creases)) => (object, creases),
            None => (&*prepared.object, &prepared.creases),
        };
        let extent = Extent::of(object);
        let center = extent.bounds.center();
        let (method, shape, shape_stride) = shape(object, &prepared.bevel, center)?;
        let (words, field) = field(&prepared.bevel)?;
        let surfaces = vertex::surfaces(object, creases);
        let skins = vertex::skins(object);
        let morphs = vertex::morph_offsets(object);
        let (index_bytes, index_type) = narrowed_indices(object);
        check_limits(gpu, object, size_of_val(&*morphs))?;

        let parts = [
            &*shape,
            cast_slice(&surfaces),
            cast_slice(&skins),
            &*index_bytes,
            cast_slice(creases),
            cast_slice(words),
            cast_slice(&morphs),
        ];
        let usage = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::STORAGE_BUFFER;
        let (buffer, ranges) = uploader.buffer(&object.name, usage, parts)?;
        let [
            shape_at,
            surface_at,
            skin_at,
            indices_at,
            creases_at,
            field_at,
            morphs_at,
        ] = ranges;
        let field_address = buffer.address() + field_at.start;
        Ok(Self {
            buffer,
            streams: [
                Stream {
                    offset: shape_at.start,
                    stride: shape_stride as u64,
                },
                stream(surface_at, &surfaces),
                stream(skin_at, &skins),
            ],
            indices: index_type.map(|kind| (indices_at.start, kind)),
            crease_offset: creases_at.start,
            morphs: morphs_at,
            corners: prepared.corner_count() as u32,
            crease_ends: 2 * creases.len() as u32,
            primitives: object.primitives.clone(),
            method,
            data: ObjectData {
                grid: field
                    .as_ref()
                    .map_or([0; 8], |field| field.grid_words_from(center.into())),
                field_address,
                vertex_count: object.positions.len() as u32,
                morph_targets: object.morph_targets.len() as u32,
            },
            field_radius: field.map(|field| field.radius()),
            has_colors: !object.colors.is_empty(),
            has_widths: !object.widths.is_empty(),
            extent,
        })
    }

    pub fn bind(&self, recorder: &Recorder) {
        recorder.bind_vertices(&self.buffer, self.streams);
        if let Some((offset, kind)) = self.indices {
            recorder.bind_indices(&self.buffer, offset, kind);
        }
    }

    pub fn draw(&self, recorder: &Recorder, corners: Range<u32>, instances: Range<u32>) {
        match self.indices {
            Some(_) => recorder.draw_indexed(corners, 0, instances),
            None => recorder.draw(corners, instances),
        }
    }

    /// Leaves the creases bound in place of the triangles' indices.
    pub fn draw_creases(&self, recorder: &Recorder, instances: Range<u32>) {
        recorder.bind_indices(&self.buffer, self.crease_offset, IndexType::UINT32);
        recorder.draw_indexed(0..self.crease_ends, 0, instances);
    }
}

/// A strength for each side needs three vertices for each triangle. Classic ones have them where it matters.
fn needs_unsharing(prepared: &PreparedObject) -> bool {
    !prepared.object.side_strengths.is_empty()
        && !vertex::is_unshared(&prepared.object)
        && !matches!(prepared.bevel, BevelData::Classic { .. })
}

/// The method, and the bytes and stride of its first stream.
fn shape(object: &Object, bevel: &BevelData, center: Vec3) -> Result<(Method, Vec<u8>, usize)> {
    let method = match bevel {
        BevelData::None => Method::Flat,
        BevelData::Field(_) => Method::Field,
        BevelData::Classic { layout, classic } => {
            let stride = layout.packing()?.0.stride();
            let bytes = vertex::classic_shape(object, classic, stride, center);
            return Ok((Method::Classic(*layout), bytes, stride));
        }
    };
    let bytes = cast_slice(&vertex::plain_shape(object, center)).to_vec();
    Ok((method, bytes, size_of::<vertex::Plain>()))
}

/// A damaged field could make the shader read out of bounds, so all of it is checked.
fn field(bevel: &BevelData) -> Result<(&[u32], Option<FieldView<'_>>)> {
    let BevelData::Field(words) = bevel else {
        return Ok((&[], None));
    };
    let view = FieldView::new(words).map_err(|error| Error::Input(error.to_string()))?;
    Ok((words, Some(view)))
}

fn stream<T>(range: Range<u64>, vertices: &[T]) -> Stream {
    let stride = if vertices.len() > 1 {
        size_of::<T>()
    } else {
        0
    };
    Stream {
        offset: range.start,
        stride: stride as u64,
    }
}

fn narrowed_indices(object: &Object) -> (Vec<u8>, Option<IndexType>) {
    if vertex::is_unshared(object) {
        (Vec::new(), None)
    } else if object.positions.len() <= usize::from(u16::MAX) {
        let narrow = (object.indices.iter()).flat_map(|&index| (index as u16).to_ne_bytes());
        (narrow.collect(), Some(IndexType::UINT16))
    } else {
        (
            cast_slice(&object.indices).to_vec(),
            Some(IndexType::UINT32),
        )
    }
}

fn check_limits(gpu: &Gpu, object: &Object, morph_bytes: usize) -> Result<()> {
    let (limits, name) = (gpu.limits(), &object.name);
    let vertices = object.positions.len().max(1) as u64;
    Error::check_limit(vertices, limits.max_draw_indexed_index_value, || {
        format!("the number of vertices in object \"{name}\"")
    })?;
    Error::check_limit(
        morph_bytes.max(1) as u64,
        limits.max_storage_buffer_range,
        || format!("the morph data of object \"{name}\", in bytes,"),
    )
}

/// The room an object takes, in object space.
pub(super) struct Extent {
    pub bounds: Bounds,
    /// From the box's centre to the farthest vertex.
    pub radius: f32,
    /// Around the vertices that each joint moves, up to the last joint that is named.
    pub joints: Vec<Bounds>,
    /// The farthest that each morph target moves a vertex.
    pub morphs: Vec<f32>,
}

impl Extent {
    fn of(object: &Object) -> Self {
        let bounds = object.bounds();
        let farthest = |points: &[[f32; 3]], from: Vec3| {
            let squares = points
                .iter()
                .map(|&point| from.distance_squared(point.into()));
            squares.fold(0.0, f32::max).sqrt()
        };
        let last_joint = object.joints.as_flattened().iter().max();
        let mut joints = vec![Bounds::EMPTY; last_joint.map_or(0, |&last| usize::from(last) + 1)];
        for ((shares, weights), &position) in object
            .joints
            .iter()
            .zip(&object.weights)
            .zip(&object.positions)
        {
            for (&joint, _) in shares
                .iter()
                .zip(weights)
                .filter(|(_, weight)| **weight != 0.0)
            {
                let around = &mut joints[usize::from(joint)];
                *around = around.union(Bounds::from_iter([position.into()]));
            }
        }
        let targets = object.morph_targets.iter();
        Self {
            bounds,
            radius: farthest(&object.positions, bounds.center()),
            joints,
            morphs: targets
                .map(|target| farthest(&target.positions, Vec3::ZERO))
                .collect(),
        }
    }
}
