//! From placed instances to an ordered list of draws, and from that to commands.

use std::ops::Range;

use ash::vk;
use bevel_core::field::Style;

use super::geometry::Mesh;
use super::materials::Traits;
use super::pipelines::Pipelines;
use super::placement::{Batch, Placed, another_models};
use super::variant::{self, Alpha, Encoding, Method, Stage, Variant};
use super::{Frame, Geometry, Rims, Settings, View};
use crate::gpu::{PipelineLayout, Recorder, Result};
use crate::model::Primitive;

#[derive(Clone, Default)]
pub struct Draw {
    pub stage: Stage,
    /// Within a stage, the lower is drawn first, and of equals the one that was listed first.
    order: (f32, usize),
    pipeline: vk::Pipeline,
    object: usize,
    material: Option<usize>,
    corners: Range<u32>,
    instances: Range<u32>,
    cull_backs: bool,
    mirrored: bool,
}

/// Lists one side's draws. Every pipeline is compiled here, so that recording cannot fail.
pub struct Planner<'a> {
    pub frame: &'a Frame<'a>,
    pub geometry: &'a Geometry,
    /// The output and lens, which every pipeline of the frame shares.
    pub base: Variant,
    pub pipelines: &'a mut Pipelines,
    pub draws: &'a mut Vec<Draw>,
}

impl Planner<'_> {
    pub fn plan(mut self, instances: &[Placed]) -> Result<()> {
        self.draws.clear();
        let mut first = 0;
        for batch in instances.chunk_by(|a, b| a.batch == b.batch) {
            self.add_batch(batch, first)?;
            first += batch.len() as u32;
        }
        if self.frame.settings.is_lit() && self.base.output.encoding() != Encoding::Raw {
            let (stage, instances) = (Stage::Backdrop, 0..1);
            self.add(
                Variant { stage, ..self.base },
                Draw {
                    instances,
                    ..Draw::default()
                },
            )?;
        }
        let key = |draw: &Draw| (draw.stage, draw.order);
        (self.draws)
            .sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).expect("depths are finite"));
        Ok(())
    }

    fn add(&mut self, variant: Variant, draw: Draw) -> Result<()> {
        if !draw.instances.is_empty() {
            self.draws.push(Draw {
                stage: variant.stage,
                order: (draw.order.0, self.draws.len()),
                pipeline: self.pipelines.get(variant)?,
                ..draw
            });
        }
        Ok(())
    }

    fn add_batch(&mut self, placed: &[Placed], first: u32) -> Result<()> {
        let (settings, batch) = (&self.frame.settings, placed[0].batch);
        let mesh = &self.geometry.meshes[batch.object];
        let visible = placed.partition_point(|placed| placed.visible) as u32;
        let whole = Draw {
            order: (-placed[0].sphere.center.z, 0),
            object: batch.object,
            corners: 0..mesh.corners,
            instances: first..first + visible,
            mirrored: batch.mirrored,
            ..Draw::default()
        };
        if settings.is_benchmark() {
            let variant = Variant {
                benchmark: true,
                ..self.rounding(mesh, batch)
            };
            return self.add(
                variant,
                Draw {
                    cull_backs: true,
                    ..whole
                },
            );
        }
        for primitive in &mesh.primitives {
            self.add_primitive(primitive, placed, &whole)?;
        }
        if matches!(settings.view, View::Creases | View::Wireframe) {
            let (stage, view, deformed) = (Stage::Lines, settings.view, batch.deformed);
            self.add(
                Variant {
                    stage,
                    view,
                    deformed,
                    ..self.base
                },
                whole,
            )?;
        }
        Ok(())
    }

    fn add_primitive(
        &mut self,
        primitive: &Primitive,
        placed: &[Placed],
        whole: &Draw,
    ) -> Result<()> {
        let (settings, batch) = (&self.frame.settings, placed[0].batch);
        let traits = self.frame.materials.traits.get(primitive.material);
        let traits = *traits.ok_or_else(another_models)?;
        let variant = self.shading(&self.geometry.meshes[batch.object], batch, traits);
        let draw = Draw {
            material: Some(primitive.material),
            corners: primitive.indices.clone(),
            cull_backs: !traits.double_sided,
            ..whole.clone()
        };
        if variant.alpha == Alpha::Blend {
            return self.add_blended(variant, &draw, placed);
        }
        if settings.has_shadows() {
            self.add_shadow(variant, &draw, placed.len() as u32)?;
        }
        if has_prepass(settings) && variant.alpha == Alpha::Opaque {
            let (stage, deformed) = (Stage::Prepass, batch.deformed);
            self.add(
                Variant {
                    stage,
                    deformed,
                    ..self.base
                },
                draw.clone(),
            )?;
        }
        self.add(variant, draw)
    }

    /// Instances outside the picture cast shadows into it, and so do the backs of single faces.
    fn add_shadow(&mut self, shading: Variant, draw: &Draw, count: u32) -> Result<()> {
        let variant = Variant {
            stage: Stage::Shadow,
            deformed: shading.deformed,
            decorated: shading.alpha == Alpha::Mask,
            alpha: shading.alpha,
            ..Variant::default()
        };
        let instances = draw.instances.start..draw.instances.start + count;
        self.add(
            variant,
            Draw {
                instances,
                cull_backs: false,
                ..draw.clone()
            },
        )
    }

    /// One draw for each instance, from back to front.
    fn add_blended(&mut self, variant: Variant, draw: &Draw, placed: &[Placed]) -> Result<()> {
        let variant = Variant {
            stage: Stage::Blended,
            ..variant
        };
        for (index, placed) in draw.instances.clone().zip(placed) {
            let (order, instances) = ((placed.sphere.center.z, 0), index..index + 1);
            self.add(
                variant,
                Draw {
                    order,
                    instances,
                    ..draw.clone()
                },
            )?;
        }
        Ok(())
    }

    fn rounding(&self, mesh: &Mesh, batch: Batch) -> Variant {
        let settings = &self.frame.settings;
        let (method, range) = match batch.range {
            variant::Range::Gone => (Method::Flat, variant::Range::Near),
            range => (mesh.method, range),
        };
        Variant {
            method,
            range,
            stretched: batch.stretched,
            deformed: batch.deformed,
            filtered: settings.filter && method != Method::Flat,
            custom_style: settings.style != Style::default() && method == Method::Field,
            ..self.base
        }
    }

    fn shading(&self, mesh: &Mesh, batch: Batch, traits: Traits) -> Variant {
        let settings = &self.frame.settings;
        Variant {
            decorated: traits.textured || mesh.has_colors,
            effects: traits.effects || mesh.has_widths,
            view: settings.view,
            alpha: match traits.alpha {
                // A mix of two normals or positions would be neither.
                Alpha::Blend if settings.view != View::Color => Alpha::Opaque,
                alpha => alpha,
            },
            rims: settings.rims,
            ..self.rounding(mesh, batch)
        }
    }
}

/// Clipped rims would leave their depth behind.
fn has_prepass(settings: &Settings) -> bool {
    settings.is_lit() && settings.depth_prepass && settings.rims != Rims::Clip
}

/// Records draws inside a pass whose frame set is bound, changing only the state that differs.
pub fn record(
    recorder: &Recorder,
    layout: &PipelineLayout,
    draws: &[Draw],
    frame: &Frame,
    geometry: &Geometry,
) {
    let mut last: Option<&Draw> = None;
    for draw in draws {
        let same_pipeline = last.filter(|last| last.pipeline == draw.pipeline);
        if same_pipeline.is_none() {
            recorder.bind_pipeline(draw.pipeline);
        }
        if last
            .is_none_or(|last| (last.cull_backs, last.mirrored) != (draw.cull_backs, draw.mirrored))
        {
            recorder.faces(draw.cull_backs, draw.mirrored);
        }
        if let Some(material) = draw.material
            && last.is_none_or(|last| last.material != draw.material)
        {
            recorder.bind_set(layout, 2, frame.materials.sets.get(material));
        }
        last = Some(draw);
        if draw.stage == Stage::Backdrop {
            recorder.draw(0..3, 0..1);
            continue;
        }
        let mesh = &geometry.meshes[draw.object];
        if same_pipeline.is_none_or(|last| last.object != draw.object) {
            mesh.bind(recorder);
            recorder.bind_set(layout, 1, geometry.sets.get(draw.object));
            recorder.push(layout, 0, &mesh.data);
        }
        match (draw.stage, frame.settings.view) {
            (Stage::Lines, View::Creases) => mesh.draw_creases(recorder, draw.instances.clone()),
            _ => mesh.draw(recorder, draw.corners.clone(), draw.instances.clone()),
        }
    }
}
