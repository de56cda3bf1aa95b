//! Options that change a model's materials, for files that cannot opt in to bevel effects themselves.

use clap::{ArgAction::Set, Args};

use super::values::{Numbers, Size, color, named, within};
use crate::model::{Material, Model, WornPaint};

/// Each leaves the file's own value alone unless it is given.
#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Materials")]
pub struct MaterialOptions {
    /// Change only the material of this name [default: all]
    #[arg(long, value_name = "NAME")]
    pub material: Option<String>,
    /// Linear, from 0 to 1
    #[arg(long, value_name = "R,G,B", value_parser = color)]
    pub base_color: Option<Numbers<3>>,
    /// 1 for bare metal
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub metallic: Option<f32>,
    /// 0 for a mirror
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub roughness: Option<f32>,
    /// Scales the normal map
    #[arg(long, value_name = "FACTOR", value_parser = within(0.0..=10.0))]
    pub bump: Option<f32>,
    /// Scales the radius in the shader, with no rebuild
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub radius_scale: Option<f32>,
    /// Wear the paint off convex edges
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub wear: Option<f32>,
    /// Gather dirt in concave edges
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub dirt: Option<f32>,
    /// Blend the texture towards the vertex colour near edges
    #[arg(long, action = Set, value_parser = named::<bool>())]
    pub colored_edges: Option<bool>,
    /// Replace the vertex colours with this one, and turn coloured edges on
    #[arg(long, value_name = "R,G,B", value_parser = color)]
    pub edge_color: Option<Numbers<3>>,
    /// Replace the strength of coloured edges
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub edge_strength: Option<f32>,
    /// Read textures as an atlas of tiles, with UVs repeating inside each triangle's own
    #[arg(long, value_name = "COLUMNSxROWS")]
    pub atlas: Option<Size>,
    /// Take smoothness from texture alpha on faces, and from vertex alpha on coloured edges
    #[arg(long, action = Set, value_parser = named::<bool>())]
    pub alpha_smoothness: Option<bool>,
}

impl MaterialOptions {
    /// Whether these options are meant for a material.
    pub fn selects(&self, material: &Material) -> bool {
        self.material
            .as_ref()
            .is_none_or(|name| *name == material.name)
    }

    /// The materials, changed.
    pub fn applied(&self, materials: &[Material]) -> Vec<Material> {
        let mut materials = materials.to_vec();
        for material in materials
            .iter_mut()
            .filter(|material| self.selects(material))
        {
            self.apply(material);
        }
        materials
    }

    fn apply(&self, material: &mut Material) {
        if let Some(Numbers(color)) = self.base_color {
            material.base_color[..3].copy_from_slice(&color);
        }
        material.metallic = self.metallic.unwrap_or(material.metallic);
        material.roughness = self.roughness.unwrap_or(material.roughness);
        material.normal_scale = self.bump.unwrap_or(material.normal_scale);

        let bevel = &mut material.bevel;
        bevel.radius_scale = self.radius_scale.unwrap_or(bevel.radius_scale);
        bevel.colored_edges = self
            .colored_edges
            .unwrap_or(bevel.colored_edges || self.edge_color.is_some());
        bevel.atlas = self.atlas.map(|size| size.0).or(bevel.atlas);
        bevel.smoothness_from_alpha = self.alpha_smoothness.unwrap_or(bevel.smoothness_from_alpha);
        if self.wear.is_some() || self.dirt.is_some() {
            let paint = bevel.worn_paint.get_or_insert(WornPaint {
                wear: 0.0,
                dirt: 0.0,
                ..WornPaint::default()
            });
            paint.wear = self.wear.unwrap_or(paint.wear);
            paint.dirt = self.dirt.unwrap_or(paint.dirt);
        }
    }

    /// The part of these options that [`paint`](Self::paint) reads, to tell when it must run again.
    pub fn for_vertices(&self) -> Option<Self> {
        (self.edge_color.is_some() || self.edge_strength.is_some()).then(|| Self {
            material: self.material.clone(),
            edge_color: self.edge_color,
            edge_strength: self.edge_strength,
            ..Self::default()
        })
    }

    /// Writes the edge colour and strength to the vertices of the selected materials.
    pub fn paint(&self, model: &mut Model) {
        for object in &mut model.objects {
            for primitive in &object.primitives {
                if !self.selects(&model.materials[primitive.material]) {
                    continue;
                }
                let range = primitive.indices.start as usize..primitive.indices.end as usize;
                let vertices = object.indices[range].iter().map(|&vertex| vertex as usize);
                if let Some(Numbers(color)) = self.edge_color {
                    object.colors.resize(object.positions.len(), [1.0; 4]);
                    for vertex in vertices.clone() {
                        object.colors[vertex][..3].copy_from_slice(&color);
                    }
                }
                if let Some(strength) = self.edge_strength {
                    object.edge_strengths.resize(object.positions.len(), 1.0);
                    vertices.for_each(|vertex| object.edge_strengths[vertex] = strength);
                }
            }
        }
    }
}
