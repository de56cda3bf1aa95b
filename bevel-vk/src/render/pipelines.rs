//! Pipelines, each compiled when a frame first needs it.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk::{self, CompareOp, FormatFeatureFlags};
use shaders::{Program, programs::*};

use super::geometry::vertex;
use super::shader_data::{FRAME_SET, MATERIAL_SET, OBJECT_SET, OVERLAY_SET};
use super::variant::{Alpha, Method, Stage, Variant};
use super::{ClassicLayout, OverlayVertex, View};
use crate::gpu::{
    Attribute, ColorOutput, DepthTest, Gpu, Pipeline, PipelineDesc, PipelineLayout, Primitive,
    Result,
};

/// Every device can draw to this format and sample it.
pub const SHADOW_FORMAT: vk::Format = vk::Format::D16_UNORM;

/// SPIR-V that replaces the shipped code, by program name.
pub type Replacements = HashMap<&'static str, Vec<u32>>;

pub struct Pipelines {
    gpu: Arc<Gpu>,
    pub scene_layout: PipelineLayout,
    pub overlay_layout: PipelineLayout,
    compiled: HashMap<Variant, Pipeline>,
    replacements: Replacements,
}

/// Every device has one of these. Reversed depth is far more precise in the first.
pub fn depth_format(gpu: &Gpu) -> vk::Format {
    match gpu.supports(
        vk::Format::D32_SFLOAT,
        FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT,
    ) {
        true => vk::Format::D32_SFLOAT,
        false => vk::Format::X8_D24_UNORM_PACK32,
    }
}

impl Pipelines {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            scene_layout: PipelineLayout::new(gpu, &[FRAME_SET, OBJECT_SET, MATERIAL_SET])?,
            overlay_layout: PipelineLayout::new(gpu, &[OVERLAY_SET])?,
            compiled: HashMap::new(),
            replacements: Replacements::new(),
        })
    }

    /// The handle is valid until the shaders are replaced.
    pub fn get(&mut self, variant: Variant) -> Result<vk::Pipeline> {
        if let Some(pipeline) = self.compiled.get(&variant) {
            return Ok(pipeline.handle());
        }
        let pipeline = self.compile(&variant, &self.replacements)?;
        Ok(self.compiled.entry(variant).or_insert(pipeline).handle())
    }

    /// Rebuilds the pipelines in use with other code. If any fails, nothing changes.
    #[cfg(feature = "shaderc")]
    pub fn replace_shaders(&mut self, replacements: Replacements) -> Result<()> {
        let rebuild = |variant: &Variant| Ok((*variant, self.compile(variant, &replacements)?));
        self.compiled = self.compiled.keys().map(rebuild).collect::<Result<_>>()?;
        self.replacements = replacements;
        Ok(())
    }

    fn compile(&self, variant: &Variant, replacements: &Replacements) -> Result<Pipeline> {
        let code = |program: Program<'static>| {
            replacements
                .get(program.name)
                .map_or(program.spirv, Vec::as_slice)
        };
        let (vertex, fragment) = programs(variant);
        let desc = PipelineDesc {
            name: fragment.unwrap_or(vertex).name,
            layout: match variant.stage {
                Stage::Overlay => &self.overlay_layout,
                _ => &self.scene_layout,
            },
            vertex: code(vertex),
            fragment: fragment.map(code),
            constants: &variant.constants(),
            attributes: &attributes(variant)?,
            primitive: match (variant.stage, variant.view) {
                (Stage::Lines, View::Creases) => Primitive::Lines,
                (Stage::Lines, _) => Primitive::Wireframe,
                _ => Primitive::Triangles,
            },
            color: color_output(variant.stage).map(|output| (variant.output.format, output)),
            depth: self.depth_test(variant.stage),
            samples: variant.output.samples.max(1),
        };
        Pipeline::new(&self.gpu, &desc)
    }

    fn depth_test(&self, stage: Stage) -> Option<(vk::Format, DepthTest)> {
        let format = match stage {
            Stage::Overlay => return None,
            Stage::Shadow => SHADOW_FORMAT,
            _ => depth_format(&self.gpu),
        };
        // Equal depths pass, for what the prepass drew and for the backdrop at the far plane.
        let passes = CompareOp::GREATER_OR_EQUAL;
        let write = stage <= Stage::Opaque;
        Some((format, DepthTest { passes, write }))
    }
}

fn color_output(stage: Stage) -> Option<ColorOutput> {
    match stage {
        Stage::Shadow => None,
        Stage::Prepass => Some(ColorOutput::Keep),
        Stage::Opaque | Stage::Backdrop | Stage::Lines => Some(ColorOutput::Replace),
        Stage::Blended | Stage::Overlay => Some(ColorOutput::Over),
    }
}

fn programs(variant: &Variant) -> (Program<'static>, Option<Program<'static>>) {
    use {ClassicLayout::*, Method::*};
    let (vertex, fragment) = match variant.stage {
        Stage::Shadow if variant.alpha == Alpha::Mask => (CUTOUT_VERT, CUTOUT_FRAG),
        Stage::Shadow | Stage::Prepass => return (DEPTH_VERT, None),
        Stage::Lines => (DEPTH_VERT, LINES_FRAG),
        Stage::Backdrop => (BACKDROP_VERT, BACKDROP_FRAG),
        Stage::Overlay => (OVERLAY_VERT, OVERLAY_FRAG),
        Stage::Opaque | Stage::Blended => match (variant.method, variant.benchmark) {
            (Flat, false) => (FLAT_VERT, FLAT_FRAG),
            (Field, false) => (FIELD_VERT, FIELD_FRAG),
            (Classic(Compact), false) => (COMPACT_VERT, COMPACT_FRAG),
            (Classic(Article), false) => (ARTICLE_VERT, ARTICLE_FRAG),
            (Flat, true) => (BENCHMARK_FLAT_VERT, BENCHMARK_FLAT_FRAG),
            (Field, true) => (BENCHMARK_FIELD_VERT, BENCHMARK_FIELD_FRAG),
            (Classic(Compact), true) => (BENCHMARK_COMPACT_VERT, BENCHMARK_COMPACT_FRAG),
            (Classic(Article), true) => (BENCHMARK_ARTICLE_VERT, BENCHMARK_ARTICLE_FRAG),
        },
    };
    (vertex, Some(fragment))
}

/// Exactly what each vertex shader reads.
fn attributes(variant: &Variant) -> Result<Vec<Attribute>> {
    use vertex::{COLOR, JOINTS, PAINT, POSITION, SIDES_AND_TILE, TANGENT, UVS, WEIGHTS};
    Ok(match variant.stage {
        Stage::Backdrop => Vec::new(),
        Stage::Overlay => OverlayVertex::ATTRIBUTES.to_vec(),
        Stage::Shadow if variant.alpha == Alpha::Mask => {
            vec![POSITION, JOINTS, WEIGHTS, UVS, COLOR, SIDES_AND_TILE]
        }
        Stage::Shadow | Stage::Prepass | Stage::Lines => vec![POSITION, JOINTS, WEIGHTS],
        Stage::Opaque | Stage::Blended => {
            let mut attributes = vertex::shape_attributes(variant.method)?;
            if !variant.benchmark {
                attributes.extend([UVS, COLOR, TANGENT, PAINT, SIDES_AND_TILE, JOINTS, WEIGHTS]);
            }
            attributes
        }
    })
}
