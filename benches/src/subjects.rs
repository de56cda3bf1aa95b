//! What the CPU benchmarks are run on.

use std::error::Error;
use std::path::{Path, PathBuf};

use bevel_core::shapes::Shape;
use bevel_vk::files::{Format, LoadOptions, load};
use bevel_vk::model::{Bounds, Pose};

use crate::meshes;

/// The radius of the benchmarks, in percent of the box's diagonal.
pub const RADIUS_PERCENT: f32 = 0.5;

/// A model: its objects, each with a radius in its own units.
pub struct Subject {
    /// What the results call it.
    pub name: String,
    /// Each object once, however often it is drawn.
    pub objects: Vec<(Shape, f32)>,
}

impl Subject {
    /// A subject of one object.
    pub fn new(name: &str, shape: Shape, radius_percent: f32) -> Self {
        let bounds: Bounds = shape
            .positions
            .iter()
            .map(|&position| position.into())
            .collect();
        Self {
            name: name.into(),
            objects: vec![(shape, bounds.diagonal() * radius_percent / 100.0)],
        }
    }

    /// The triangles of all its objects.
    pub fn triangles(&self) -> usize {
        self.objects
            .iter()
            .map(|(shape, _)| shape.mesh().triangle_count())
            .sum()
    }

    fn load(path: &Path) -> Result<Self, Box<dyn Error>> {
        let model = load(
            path,
            &LoadOptions {
                textures: false,
                ..LoadOptions::default()
            },
        )?;
        let (pose, radius) = (
            Pose::rest(&model),
            model.bounds().diagonal() * RADIUS_PERCENT / 100.0,
        );
        let drawn = model
            .objects
            .iter()
            .enumerate()
            .filter_map(|(index, object)| {
                let instance = model
                    .instances
                    .iter()
                    .position(|instance| instance.object == index)?;
                let scale = pose
                    .typical_matrix(&model, instance)
                    .determinant()
                    .abs()
                    .cbrt();
                let shape = Shape {
                    positions: object.positions.clone(),
                    normals: object.normals.clone(),
                    indices: object.indices.clone(),
                };
                Some((shape, radius / scale))
            });
        Ok(Self {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            objects: drawn.collect(),
        })
    }
}

/// Every model under the folder in `BEVEL_MODELS`, or procedural meshes if that is not set.
pub fn all() -> Result<Vec<Subject>, Box<dyn Error>> {
    let Some(folder) = std::env::var_os("BEVEL_MODELS") else {
        let subject =
            |name, mesh: fn(usize) -> Shape| Subject::new(name, mesh(5000), RADIUS_PERCENT);
        return Ok(vec![
            subject("blocks", meshes::blocks),
            subject("pegs", meshes::pegs),
            subject("overlapping", meshes::overlapping),
            subject("smooth", meshes::smooth),
        ]);
    };
    let mut paths = Vec::new();
    list_models(folder.as_ref(), &mut paths)?;
    paths.sort();
    paths.iter().map(|path| Subject::load(path)).collect()
}

fn list_models(folder: &Path, paths: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            list_models(&path, paths)?;
        } else if Format::of(&path).is_ok() {
            paths.push(path);
        }
    }
    Ok(())
}

/// Whether the command line asks for `name`, by any part of it. With no names it asks for all.
pub fn wanted(name: &str) -> bool {
    let parts: Vec<String> = std::env::args()
        .skip(1)
        .filter(|part| !part.starts_with('-'))
        .collect();
    parts.is_empty() || parts.iter().any(|part| name.contains(part))
}
