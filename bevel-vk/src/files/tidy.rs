//! The last step of every reader: making a model keep the promises in [`Object`]'s documentation.

use std::collections::HashMap;

use bevel_core::{Analysis, AnalysisOptions, Indices, Mesh};
use glam::Vec3;

use super::{Cause, LoadOptions, Result, limits};
use crate::model::{Material, Model, Object, srgb_to_linear};

/// Stands for a normal that a file does not give.
pub(super) const NO_NORMAL: [f32; 3] = [0.0; 3];

pub(super) fn finish(model: &mut Model, options: &LoadOptions) -> Result<()> {
    match model.triangle_count() {
        0 => return Err(Cause::NoTriangles),
        drawn => limits::DRAWN_TRIANGLES.check(drawn)?,
    }
    for object in &mut model.objects {
        complete_normals(object, options.crease_angle)?;
    }
    Ok(())
}

/// A vector of any length made unit. It is scaled first, because its square may not fit in a float.
pub(super) fn direction(vector: Vec3) -> Option<Vec3> {
    (vector / vector.abs().max_element()).try_normalize()
}

/// Makes normals unit, and gives those that are missing a value unless all are.
fn complete_normals(object: &mut Object, crease_angle: f32) -> Result<()> {
    let mut missing = 0;
    for normal in &mut object.normals {
        *normal = direction(Vec3::from(*normal)).map_or(NO_NORMAL, Into::into);
        missing += usize::from(*normal == NO_NORMAL);
    }
    if missing == object.normals.len() {
        object.normals = Vec::new();
        object.tangents = Vec::new();
        for target in &mut object.morph_targets {
            (target.normals, target.tangents) = Default::default();
        }
    } else if missing > 0 {
        derive_missing_normals(object, crease_angle)?;
    }
    Ok(())
}

fn derive_missing_normals(object: &mut Object, crease_angle: f32) -> Result<()> {
    let mesh = Mesh::new(&object.positions).with_indices(Indices::U32(&object.indices));
    let analysis = Analysis::new(&mesh, &AnalysisOptions { crease_angle })
        .map_err(|error| Cause::Invalid(error.to_string()))?;

    let mut vertices = HashMap::new();
    let (mut sources, mut normals) = (Vec::new(), Vec::new());
    let mut indices = Vec::with_capacity(object.indices.len());
    for (&source, &derived) in object.indices.iter().zip(analysis.corner_normals()) {
        let given = object.normals[source as usize];
        let normal = if given == NO_NORMAL {
            Vec3::from(derived).normalize_or(Vec3::Z).into()
        } else {
            given
        };
        indices.push(
            *vertices
                .entry((source, normal.map(f32::to_bits)))
                .or_insert_with(|| {
                    sources.push(source);
                    normals.push(normal);
                    sources.len() as u32 - 1
                }),
        );
    }
    *object = Object {
        normals,
        ..object.remapped(&sources, indices)
    };
    Ok(())
}

/// Renumbers `indices` to count only the vertices they use, and returns those vertices in order.
pub(super) fn compact(indices: &mut [u32]) -> Vec<u32> {
    let (low, high) = indices
        .iter()
        .fold((u32::MAX, 0), |(low, high), &i| (low.min(i), high.max(i)));
    if indices.is_empty() {
        return Vec::new();
    }
    let span = (high - low) as usize + 1;
    if span / 16 > indices.len() {
        // A few vertices of a long shared array: a table over their span would cost more than a sort.
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        indices
            .iter_mut()
            .for_each(|index| *index = used.partition_point(|other| other < index) as u32);
        return used;
    }
    let mut numbers = vec![0; span];
    indices
        .iter()
        .for_each(|&index| numbers[(index - low) as usize] = 1);
    let used: Vec<u32> = (low..=high)
        .filter(|&index| numbers[(index - low) as usize] != 0)
        .collect();
    if low > 0 || used.len() < span {
        used.iter()
            .zip(0..)
            .for_each(|(&index, number)| numbers[(index - low) as usize] = number);
        indices
            .iter_mut()
            .for_each(|index| *index = numbers[(*index - low) as usize]);
    }
    used
}

/// The material of OBJ, PLY and STL faces that have none. `colored` ones show their colours as they are.
/// These formats do not say which side of a face is seen, so both are.
pub(super) fn plain_material(colored: bool) -> Material {
    // The others are a satin metal, whose highlights show bevels best.
    let (base_color, metallic) = match colored {
        true => ([1.0; 4], 0.0),
        false => ([0.48, 0.5, 0.54, 1.0], 0.6),
    };
    Material {
        base_color,
        metallic,
        roughness: 0.34,
        double_sided: true,
        ..Material::default()
    }
}

/// Turns OBJ's and PLY's vertex colours, which are sRGB, into linear ones.
/// Where the type does not give the `full_scale`, it is 1, or 255 if the values show that.
pub(super) fn linearize(colors: &mut [[f32; 4]], full_scale: Option<f32>) {
    let in_bytes = || {
        colors
            .iter()
            .any(|color| color[..3].iter().any(|&value| value >= 2.0))
    };
    let full_scale = full_scale.unwrap_or_else(|| if in_bytes() { 255.0 } else { 1.0 });
    let exact = |value: f32| srgb_to_linear((value / full_scale).clamp(0.0, 1.0));
    // Most colours are bytes, and a power for each would take longer than reading the file.
    let table: [f32; 256] = std::array::from_fn(|byte| exact(byte as f32));
    for value in colors.iter_mut().flat_map(|color| &mut color[..3]) {
        let byte = *value as u8;
        *value = if f32::from(byte) == *value {
            table[usize::from(byte)]
        } else {
            exact(*value)
        };
    }
}
