//! One side of a split picture, or all of an undivided one: its data, shadow maps and draws.

use std::sync::Arc;

use ash::vk::{BufferUsageFlags, ImageUsageFlags};

use super::camera::Viewpoint;
use super::draws::{self, Draw, Planner};
use super::environment::Lights;
use super::pipelines::{Pipelines, SHADOW_FORMAT};
use super::placement::Placements;
use super::shader_data::{FRAME_SET, ObjectData};
use super::streamed::Streamed;
use super::uniforms::frame_data;
use super::variant::{Output, Stage, Variant};
use super::{Frame, Geometry};
use crate::gpu::{
    DescriptorSets, Gpu, Image, ImageDesc, Pass, PipelineLayout, Recorder, Result, Use,
};

/// Texels along a side of the key light's shadow map, and of the sky's.
const SHADOW_SIZES: [u32; 2] = [2048, 192];

/// What every side of a frame is prepared with.
pub struct Context<'a> {
    pub frame: &'a Frame<'a>,
    pub viewpoint: Viewpoint,
    pub output: Output,
    pub lights: &'a Lights,
    pub pipelines: &'a mut Pipelines,
}

/// Each side has shadow maps of its own, as a chamfered mesh would lie in the sharp one's shadow.
pub struct Side {
    gpu: Arc<Gpu>,
    /// The frame's constants, instances, joints and morph weights.
    buffers: [Streamed; 4],
    /// Single texels until a frame has shadows.
    shadow_maps: [Image; 2],
    set: DescriptorSets,
    placements: Placements,
    draws: Vec<Draw>,
}

impl Side {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let storage = |name| Streamed::new(gpu, name, BufferUsageFlags::STORAGE_BUFFER);
        Ok(Self {
            gpu: gpu.clone(),
            buffers: [
                Streamed::new(gpu, "constants", BufferUsageFlags::UNIFORM_BUFFER)?,
                storage("instances")?,
                storage("joints")?,
                storage("morph weights")?,
            ],
            shadow_maps: shadow_maps(gpu, [1, 1])?,
            set: DescriptorSets::new(gpu, FRAME_SET, 1)?,
            placements: Placements::default(),
            draws: Vec::new(),
        })
    }

    /// Does all that can fail. The frame that last used this side must have finished.
    pub fn prepare(&mut self, context: &mut Context, geometry: &Geometry) -> Result<()> {
        let Context {
            frame,
            viewpoint,
            output,
            lights,
            ..
        } = *context;
        let (gpu, placements) = (&self.gpu, &mut self.placements);
        placements.update(frame, geometry, &viewpoint)?;
        let mut data = frame_data(
            frame,
            &viewpoint,
            placements.sphere(&viewpoint),
            lights.key(),
            output.encoding(),
        );
        let [constants, instances, joints, weights] = &mut self.buffers;
        instances.fill(gpu, placements.instances.iter().map(|placed| &placed.data))?;
        data.instances_address = instances.local.address();
        constants.fill(gpu, std::iter::once(&data))?;
        joints.fill(gpu, placements.joints.iter())?;
        weights.fill(gpu, placements.morph_weights.iter())?;

        if frame.settings.has_shadows() && self.shadow_maps[0].handle().size == [1, 1] {
            self.shadow_maps = shadow_maps(gpu, SHADOW_SIZES)?;
        }
        let buffers = [&*constants, joints, weights].map(Streamed::resource);
        self.set.write(
            0,
            buffers
                .into_iter()
                .chain(lights.resources(&self.shadow_maps)),
        );

        let planner = Planner {
            frame,
            geometry,
            base: Variant {
                output,
                orthographic: viewpoint.orthographic,
                ..Variant::default()
            },
            pipelines: context.pipelines,
            draws: &mut self.draws,
        };
        planner.plan(&placements.instances)
    }

    pub fn copy_buffers(&self, recorder: &Recorder) {
        self.buffers.iter().for_each(|buffer| buffer.copy(recorder));
    }

    /// Leaves the shadow maps ready to bind, even when there is nothing to draw in them.
    pub fn draw_shadows(
        &self,
        recorder: &Recorder,
        layout: &PipelineLayout,
        frame: &Frame,
        geometry: &Geometry,
    ) {
        for (light, map) in (0u32..).zip(self.shadow_maps.iter().map(Image::handle)) {
            recorder.recycle(map, Use::Sampled, Use::Depth);
            if frame.settings.has_shadows() {
                let depth = Some(map);
                recorder.pass(
                    Pass {
                        depth,
                        ..Pass::default()
                    },
                    || {
                        recorder.bind_set(layout, 0, self.set.get(0));
                        recorder.push(layout, size_of::<ObjectData>() as u32, &light);
                        draws::record(recorder, layout, self.stages().0, frame, geometry);
                    },
                );
            }
            recorder.transition(map, Use::Depth, Use::Sampled);
        }
    }

    pub fn draw_scene(
        &self,
        recorder: &Recorder,
        layout: &PipelineLayout,
        frame: &Frame,
        geometry: &Geometry,
    ) {
        recorder.bind_set(layout, 0, self.set.get(0));
        draws::record(recorder, layout, self.stages().1, frame, geometry);
    }

    /// The shadow maps' draws, and the picture's.
    fn stages(&self) -> (&[Draw], &[Draw]) {
        self.draws.split_at(
            self.draws
                .partition_point(|draw| draw.stage == Stage::Shadow),
        )
    }
}

fn shadow_maps(gpu: &Arc<Gpu>, sizes: [u32; 2]) -> Result<[Image; 2]> {
    let usage = ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | ImageUsageFlags::SAMPLED;
    let desc = |size| ImageDesc::new("a shadow map", [size; 2], SHADOW_FORMAT, usage);
    let [key, sky] = sizes.map(|size| Image::new(gpu, &desc(size)));
    Ok([key?, sky?])
}
