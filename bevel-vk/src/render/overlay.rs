//! Flat, textured triangles over the picture, for panels and labels.

use std::collections::HashMap;
use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags, Format};
use bytemuck::{Pod, Zeroable};

use super::Renderer;
use super::geometry::vertex::attribute;
use super::pipelines::Pipelines;
use super::shader_data::OVERLAY_SET;
use super::streamed::Streamed;
use super::variant::{Output, Stage, Variant};
use crate::gpu::{
    Attribute, DescriptorSets, Error, Gpu, Image, ImageDesc, ImageRef, Pass, PipelineLayout,
    Recorder, Region, Resource, Result, Sampler, Stream, Uploader, Use,
};

/// Triangles to draw over a frame, as interface toolkits make them.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// The corners.
    pub vertices: Vec<OverlayVertex>,
    /// Three for each triangle, counted from its draw's first vertex.
    pub indices: Vec<u32>,
    /// From back to front.
    pub draws: Vec<OverlayDraw>,
}

/// A corner of an overlay's triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct OverlayVertex {
    /// Pixels from the top left.
    pub position: [f32; 2],
    /// In the draw's texture.
    pub uv: [f32; 2],
    /// Premultiplied sRGB, which multiplies the texture.
    pub color: [u8; 4],
}

impl OverlayVertex {
    pub(super) const ATTRIBUTES: [Attribute; 3] = [
        attribute(0, 0, Format::R32G32_SFLOAT, offset_of!(Self, position)),
        attribute(1, 0, Format::R32G32_SFLOAT, offset_of!(Self, uv)),
        attribute(2, 0, Format::R8G8B8A8_UNORM, offset_of!(Self, color)),
    ];
}

/// Triangles with one texture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OverlayDraw {
    /// An id given to [`Renderer::set_overlay_texture`]. With any other, nothing is drawn.
    pub texture: u64,
    /// The x, y, width and height of the pixels it may touch.
    pub clip: [u32; 4],
    /// A range of [`Overlay::indices`].
    pub indices: Range<u32>,
    /// Added to each index.
    pub first_vertex: u32,
}

impl Overlay {
    fn is_in_range(&self) -> bool {
        self.draws.iter().all(|draw| {
            let vertices = self
                .vertices
                .len()
                .saturating_sub(draw.first_vertex as usize);
            let indices = self
                .indices
                .get(draw.indices.start as usize..draw.indices.end as usize);
            indices.is_some_and(|indices| indices.iter().all(|&index| (index as usize) < vertices))
        })
    }
}

pub(super) struct OverlayTextures {
    gpu: Arc<Gpu>,
    sampler: Sampler,
    by_id: HashMap<u64, (Image, DescriptorSets)>,
}

impl OverlayTextures {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            sampler: Sampler::new(gpu, "overlay", Sampler::smooth())?,
            by_id: HashMap::new(),
        })
    }

    fn create(&mut self, id: u64, region: Region, rgba: &[u8]) -> Result<()> {
        let usage = vk::ImageUsageFlags::SAMPLED;
        let desc = ImageDesc::new(
            "an overlay texture",
            region.size,
            Format::R8G8B8A8_UNORM,
            usage,
        );
        let mut uploader = Uploader::new(&self.gpu)?;
        let image = uploader.image(&desc, rgba, vec![region])?;
        uploader.finish()?;
        let mut set = DescriptorSets::new(&self.gpu, OVERLAY_SET, 1)?;
        set.write(0, [Resource::Texture(image.handle(), &self.sampler)]);
        self.by_id.insert(id, (image, set));
        Ok(())
    }

    fn patch(&self, id: u64, region: Region, rgba: &[u8]) -> Result<()> {
        let holds = |image: &&Image| {
            let end = |axis: usize| region.origin[axis].saturating_add(region.size[axis]);
            (0..2).all(|axis| end(axis) <= image.handle().size[axis])
        };
        let image = self.by_id.get(&id).map(|(image, _)| image).filter(holds);
        let image =
            image.ok_or_else(|| Error::Input(format!("overlay texture {id} has no such part")))?;
        let mut uploader = Uploader::new(&self.gpu)?;
        uploader.patch(image, rgba, region)?;
        uploader.finish()
    }
}

impl Renderer {
    /// Makes or replaces an overlay texture or, with an `offset`, changes part of one. Texels are
    /// premultiplied sRGB.
    pub fn set_overlay_texture(
        &mut self,
        id: u64,
        offset: Option<[u32; 2]>,
        size: [u32; 2],
        rgba: &[u8],
    ) -> Result<()> {
        if rgba.is_empty() || rgba.len() as u64 / 4 != u64::from(size[0]) * u64::from(size[1]) {
            return Err(Error::Input(format!(
                "overlay texture {id} needs four bytes a texel"
            )));
        }
        let region = Region {
            size,
            ..Region::default()
        };
        match offset {
            None => self.overlay_textures.create(id, region, rgba),
            Some(origin) => self
                .overlay_textures
                .patch(id, Region { origin, ..region }, rgba),
        }
    }

    /// Forgets an overlay texture.
    pub fn free_overlay_texture(&mut self, id: u64) {
        self.overlay_textures.by_id.remove(&id);
    }
}

/// One frame's overlay on the GPU.
pub(super) struct OverlayMesh {
    gpu: Arc<Gpu>,
    vertices: Streamed,
    indices: Streamed,
    /// None in a frame without an overlay.
    pipeline: Option<vk::Pipeline>,
}

impl OverlayMesh {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            vertices: Streamed::new(gpu, "overlay vertices", BufferUsageFlags::VERTEX_BUFFER)?,
            indices: Streamed::new(gpu, "overlay indices", BufferUsageFlags::INDEX_BUFFER)?,
            pipeline: None,
        })
    }

    pub fn prepare(
        &mut self,
        overlay: Option<&Overlay>,
        output: Output,
        pipelines: &mut Pipelines,
    ) -> Result<()> {
        self.pipeline = None;
        let Some(overlay) = overlay else {
            return Ok(());
        };
        if !overlay.is_in_range() {
            return Err(Error::Input("the overlay has an index out of range".into()));
        }
        self.vertices.fill(&self.gpu, overlay.vertices.iter())?;
        self.indices.fill(&self.gpu, overlay.indices.iter())?;
        let (stage, output) = (
            Stage::Overlay,
            Output {
                samples: 1,
                ..output
            },
        );
        self.pipeline = Some(pipelines.get(Variant {
            stage,
            output,
            ..Variant::default()
        })?);
        Ok(())
    }

    pub fn copy_buffers(&self, recorder: &Recorder) {
        if self.pipeline.is_some() {
            self.vertices.copy(recorder);
            self.indices.copy(recorder);
        }
    }

    /// A pass of its own, over the resolved picture.
    pub fn draw(
        &self,
        recorder: &Recorder,
        layout: &PipelineLayout,
        overlay: &Overlay,
        textures: &OverlayTextures,
        target: ImageRef,
    ) {
        let Some(pipeline) = self.pipeline else {
            return;
        };
        recorder.transition(target, Use::Color, Use::Color);
        recorder.pass(
            Pass {
                color: Some(target),
                load: true,
                ..Pass::default()
            },
            || {
                let stride = size_of::<OverlayVertex>() as u64;
                recorder.bind_pipeline(pipeline);
                recorder.bind_vertices(&self.vertices.local, [Stream { offset: 0, stride }]);
                recorder.bind_indices(&self.indices.local, 0, vk::IndexType::UINT32);
                recorder.push(layout, 0, &target.size.map(|side| side as f32));
                for draw in &overlay.draws {
                    if let Some((_, set)) = textures.by_id.get(&draw.texture) {
                        recorder.scissor(within(draw.clip, target.size));
                        recorder.bind_set(layout, 0, set.get(0));
                        recorder.draw_indexed(draw.indices.clone(), draw.first_vertex, 0..1);
                    }
                }
            },
        );
    }
}

fn within([x, y, width, height]: [u32; 4], size: [u32; 2]) -> [u32; 4] {
    let (x, y) = (x.min(size[0]), y.min(size[1]));
    [x, y, width.min(size[0] - x), height.min(size[1] - y)]
}
