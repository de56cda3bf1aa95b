//! Graphics pipelines for dynamic rendering.

use std::sync::Arc;

use ash::vk;

use super::garbage::Garbage;
use super::{Binding, Error, Gpu, Result, SetLayout};

pub(crate) const BOTH_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

/// The most that every device has.
const PUSH_CONSTANT_BYTES: u32 = 128;

pub(crate) struct PipelineLayout {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::PipelineLayout,
    _sets: Vec<SetLayout>,
}

impl PipelineLayout {
    pub fn new(gpu: &Arc<Gpu>, sets: &[&[Binding]]) -> Result<Self> {
        let sets = sets.iter().map(|kinds| SetLayout::new(gpu, kinds));
        let sets = sets.collect::<Result<Vec<_>>>()?;
        let raw_sets: Vec<_> = sets.iter().map(|set| set.raw).collect();
        let ranges = [vk::PushConstantRange::default()
            .stage_flags(BOTH_STAGES)
            .size(PUSH_CONSTANT_BYTES)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&raw_sets)
            .push_constant_ranges(&ranges);
        Ok(Self {
            // SAFETY: the set layouts are alive.
            raw: unsafe { gpu.device.create_pipeline_layout(&info, None) }?,
            gpu: gpu.clone(),
            _sets: sets,
        })
    }
}

impl Drop for PipelineLayout {
    fn drop(&mut self) {
        self.gpu.retire(Garbage::PipelineLayout(self.raw));
    }
}

pub(crate) type Attribute = vk::VertexInputAttributeDescription;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Primitive {
    Triangles,
    Wireframe,
    Lines,
}

/// What a pipeline does to the colour attachment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColorOutput {
    Keep,
    Replace,
    /// Blends premultiplied colour over it.
    Over,
}

/// Depth is reversed: nearer is greater.
#[derive(Clone, Copy)]
pub(crate) struct DepthTest {
    pub passes: vk::CompareOp,
    pub write: bool,
}

/// The viewport, scissor, culling, winding and vertex strides are set while recording.
pub(crate) struct PipelineDesc<'a> {
    pub name: &'a str,
    pub layout: &'a PipelineLayout,
    pub vertex: &'a [u32],
    pub fragment: Option<&'a [u32]>,
    /// The value of each specialization constant, by id.
    pub constants: &'a [u32],
    pub attributes: &'a [Attribute],
    pub primitive: Primitive,
    pub color: Option<(vk::Format, ColorOutput)>,
    pub depth: Option<(vk::Format, DepthTest)>,
    pub samples: u32,
}

impl PipelineDesc<'_> {
    fn check(&self, gpu: &Gpu) -> Result<()> {
        use vk::FormatFeatureFlags as Feature;
        if self.primitive == Primitive::Wireframe
            && gpu.adapter.features.fill_mode_non_solid == vk::FALSE
        {
            return Err(Error::Unsupported("wireframes".into()));
        }
        if let Some((format, ColorOutput::Over)) = self.color
            && !gpu.supports(format, Feature::COLOR_ATTACHMENT_BLEND)
        {
            return Err(Error::Unsupported("blending in float pictures".into()));
        }
        for attribute in self.attributes {
            let features = gpu.format_properties(attribute.format).buffer_features;
            if !features.contains(Feature::VERTEX_BUFFER) {
                let format = attribute.format;
                return Err(Error::Unsupported(format!("{format:?} vertex attributes")));
            }
        }
        Ok(())
    }

    fn bindings(&self) -> Vec<vk::VertexInputBindingDescription> {
        let mut numbers: Vec<_> = self.attributes.iter().map(|a| a.binding).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let describe = |number| vk::VertexInputBindingDescription::default().binding(number);
        numbers.into_iter().map(describe).collect()
    }

    fn dynamic_states(&self) -> &'static [vk::DynamicState] {
        const ALL: [vk::DynamicState; 5] = [
            vk::DynamicState::VERTEX_INPUT_BINDING_STRIDE,
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::CULL_MODE,
            vk::DynamicState::FRONT_FACE,
        ];
        &ALL[usize::from(self.attributes.is_empty())..]
    }

    fn modes(&self) -> (vk::PrimitiveTopology, vk::PolygonMode) {
        use vk::{PolygonMode as Mode, PrimitiveTopology as Topology};
        match self.primitive {
            Primitive::Triangles => (Topology::TRIANGLE_LIST, Mode::FILL),
            Primitive::Wireframe => (Topology::TRIANGLE_LIST, Mode::LINE),
            Primitive::Lines => (Topology::LINE_LIST, Mode::FILL),
        }
    }

    fn depth_state(&self) -> vk::PipelineDepthStencilStateCreateInfo<'static> {
        let state = vk::PipelineDepthStencilStateCreateInfo::default();
        self.depth.map_or(state, |(_, test)| {
            state
                .depth_test_enable(true)
                .depth_write_enable(test.write)
                .depth_compare_op(test.passes)
        })
    }
}

fn blend_state(output: ColorOutput) -> vk::PipelineColorBlendAttachmentState {
    vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(match output {
            ColorOutput::Keep => vk::ColorComponentFlags::empty(),
            _ => vk::ColorComponentFlags::RGBA,
        })
        .blend_enable(output == ColorOutput::Over)
        .src_color_blend_factor(vk::BlendFactor::ONE)
        .src_alpha_blend_factor(vk::BlendFactor::ONE)
        .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
        .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
}

pub(crate) struct Pipeline {
    gpu: Arc<Gpu>,
    raw: vk::Pipeline,
}

impl Pipeline {
    pub fn new(gpu: &Arc<Gpu>, desc: &PipelineDesc) -> Result<Self> {
        desc.check(gpu)?;
        let entry = |id| vk::SpecializationMapEntry {
            constant_id: id,
            offset: 4 * id,
            size: 4,
        };
        let entries: Vec<_> = (0..desc.constants.len() as u32).map(entry).collect();
        let constants = vk::SpecializationInfo::default()
            .map_entries(&entries)
            .data(bytemuck::cast_slice(desc.constants));
        let vertex = Module::new(gpu, desc.vertex)?;
        let fragment = desc.fragment.map(|code| Module::new(gpu, code));
        let fragment = fragment.transpose()?;
        let mut stages = vec![vertex.stage(vk::ShaderStageFlags::VERTEX, &constants)];
        if let Some(fragment) = &fragment {
            stages.push(fragment.stage(vk::ShaderStageFlags::FRAGMENT, &constants));
        }
        let raw = link(gpu, desc, &stages)?;
        gpu.name(raw, desc.name);
        let gpu = gpu.clone();
        Ok(Self { gpu, raw })
    }

    /// Valid while this pipeline lives.
    pub fn handle(&self) -> vk::Pipeline {
        self.raw
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        self.gpu.retire(Garbage::Pipeline(self.raw));
    }
}

fn link(
    gpu: &Gpu,
    desc: &PipelineDesc,
    stages: &[vk::PipelineShaderStageCreateInfo],
) -> Result<vk::Pipeline> {
    let bindings = desc.bindings();
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(desc.attributes);
    let (topology, polygon_mode) = desc.modes();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
    let viewport = vk::PipelineViewportStateCreateInfo::default()
        .viewport_count(1)
        .scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default()
        .polygon_mode(polygon_mode)
        .line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::from_raw(desc.samples));
    let depth = desc.depth_state();
    let color_format = desc.color.map(|(format, _)| format);
    let color_blend = desc.color.map(|(_, output)| blend_state(output));
    let blend =
        vk::PipelineColorBlendStateCreateInfo::default().attachments(color_blend.as_slice());
    let dynamic =
        vk::PipelineDynamicStateCreateInfo::default().dynamic_states(desc.dynamic_states());
    let mut rendering = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(color_format.as_slice())
        .depth_attachment_format(desc.depth.map(|(format, _)| format).unwrap_or_default());
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(desc.layout.raw)
        .push_next(&mut rendering);
    // SAFETY: everything `info` points to lives through the call, and the cache synchronizes itself.
    let made = unsafe { (gpu.device).create_graphics_pipelines(gpu.pipeline_cache, &[info], None) };
    Ok(made.map_err(|(_, result)| result)?[0])
}

/// A shader module, needed only while its pipeline is made.
struct Module<'a> {
    gpu: &'a Gpu,
    raw: vk::ShaderModule,
}

impl<'a> Module<'a> {
    fn new(gpu: &'a Gpu, code: &[u32]) -> Result<Self> {
        let info = vk::ShaderModuleCreateInfo::default().code(code);
        // SAFETY: the code is SPIR-V from shaderc.
        let raw = unsafe { gpu.device.create_shader_module(&info, None) }?;
        Ok(Self { gpu, raw })
    }

    fn stage<'b>(
        &self,
        stage: vk::ShaderStageFlags,
        constants: &'b vk::SpecializationInfo,
    ) -> vk::PipelineShaderStageCreateInfo<'b> {
        vk::PipelineShaderStageCreateInfo::default()
            .stage(stage)
            .module(self.raw)
            .name(c"main")
            .specialization_info(constants)
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: pipelines do not refer to their modules once made.
        unsafe { self.gpu.device.destroy_shader_module(self.raw, None) };
    }
}
