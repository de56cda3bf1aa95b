//! Picking what a mesh needs out of a PLY element's rows, and skipping the rest.

use std::ops::Range;

use super::header::{Element, Property, Scalar};
use super::values::Values;
use crate::files::error::invalid;
use crate::files::{Result, limits, tidy};

// Where each known property goes in a row.
const POSITION: Range<usize> = 0..3;
const NORMAL: Range<usize> = 3..6;
const UV: Range<usize> = 6..8;
const COLOR: Range<usize> = 8..11;
const ALPHA: usize = 11;
const SLOTS: usize = 12;

/// The known properties of an element's rows. Each array is empty or complete.
#[derive(Default)]
pub(super) struct Rows {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    /// Linear.
    pub colors: Vec<[f32; 4]>,
    /// Every row's vertex indices, one row after another. A strip's restarts are [`RESTART`].
    pub corners: Vec<u32>,
    /// Where each row ends in `corners`.
    pub ends: Vec<u32>,
    /// Two numbers for each corner.
    pub corner_uvs: Vec<f32>,
}

pub(super) const RESTART: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Slot(usize),
    Corners(Scalar),
    CornerUvs(Scalar),
    Skipped(Option<Scalar>),
}

fn role(property: &Property) -> Role {
    match (property.name.trim_prefix("diffuse_"), property.length) {
        ("vertex_indices" | "vertex_index", Some(length)) => Role::Corners(length),
        ("texcoord", Some(length)) => Role::CornerUvs(length),
        ("x", None) => Role::Slot(POSITION.start),
        ("y", None) => Role::Slot(POSITION.start + 1),
        ("z", None) => Role::Slot(POSITION.start + 2),
        ("nx" | "normal_x", None) => Role::Slot(NORMAL.start),
        ("ny" | "normal_y", None) => Role::Slot(NORMAL.start + 1),
        ("nz" | "normal_z", None) => Role::Slot(NORMAL.start + 2),
        ("s" | "u" | "texture_u" | "texture_s", None) => Role::Slot(UV.start),
        ("t" | "v" | "texture_v" | "texture_t", None) => Role::Slot(UV.start + 1),
        ("red" | "r", None) => Role::Slot(COLOR.start),
        ("green" | "g", None) => Role::Slot(COLOR.start + 1),
        ("blue" | "b", None) => Role::Slot(COLOR.start + 2),
        ("alpha", None) => Role::Slot(ALPHA),
        (_, length) => Role::Skipped(length),
    }
}

/// The value that stands for full intensity in a colour of this type.
fn full_scale(scalar: Scalar) -> Option<f32> {
    match scalar {
        Scalar::F32 | Scalar::F64 => None,
        Scalar::U16 => Some(65_535.0),
        _ => Some(255.0),
    }
}

pub(super) fn read(
    element: &Element,
    values: &mut impl Values,
    vertex_count: usize,
) -> Result<Rows> {
    let Element {
        name,
        count,
        properties,
    } = element;
    let is_mesh = ["vertex", "face", "tristrips"].contains(&name.as_str());
    let role = |property: &Property| {
        if is_mesh {
            role(property)
        } else {
            Role::Skipped(property.length)
        }
    };
    let plan: Vec<_> = properties
        .iter()
        .map(|property| (role(property), property.scalar))
        .collect();
    if plan.is_empty() {
        return Ok(Rows::default());
    }
    if count.saturating_mul(plan.len()) > values.remaining() {
        invalid!(
            "the header declares {count} of element {name}, but the file is cut short before that"
        );
    }

    let scalar_of = |slot| {
        plan.iter()
            .find(|(role, _)| *role == Role::Slot(slot))
            .map(|&(_, scalar)| scalar)
    };
    let [has_positions, has_normals, has_uvs, has_colors] =
        [POSITION, NORMAL, UV, COLOR].map(|mut slots| slots.all(|slot| scalar_of(slot).is_some()));
    let opaque = scalar_of(ALPHA).and_then(full_scale).unwrap_or(1.0);
    let mut rows = Rows::default();
    let mut slots = [opaque; SLOTS];
    for number in 1..=*count {
        rows.read_row(&plan, values, &mut slots, vertex_count)
            .map_err(|cause| cause.within(format_args!("{name} {number} of {count}")))?;
        let [x, y, z, nx, ny, nz, u, v, red, green, blue, alpha] = slots;
        rows.positions.extend(has_positions.then_some([x, y, z]));
        rows.normals.extend(has_normals.then_some([nx, ny, nz]));
        rows.uvs.extend(has_uvs.then_some([u, 1.0 - v]));
        rows.colors
            .extend(has_colors.then(|| [red, green, blue, (alpha / opaque).clamp(0.0, 1.0)]));
    }
    tidy::linearize(
        &mut rows.colors,
        scalar_of(COLOR.start).and_then(full_scale),
    );
    Ok(rows)
}

impl Rows {
    #[inline]
    fn read_row(
        &mut self,
        plan: &[(Role, Scalar)],
        values: &mut impl Values,
        slots: &mut [f32; SLOTS],
        vertex_count: usize,
    ) -> Result<()> {
        for &(role, scalar) in plan {
            match role {
                Role::Slot(slot) => slots[slot] = finite(values.next(scalar)?)?,
                Role::Corners(length) => {
                    for _ in 0..list_length(values, length)? {
                        self.corners
                            .push(vertex_index(values.next(scalar)?, vertex_count)?);
                    }
                    limits::TRIANGLES.check(self.corners.len() / 3)?;
                    self.ends.push(self.corners.len() as u32);
                }
                Role::CornerUvs(length) => {
                    for _ in 0..list_length(values, length)? {
                        self.corner_uvs.push(finite(values.next(scalar)?)?);
                    }
                }
                Role::Skipped(length) => {
                    for _ in 0..length.map_or(Ok(1), |length| list_length(values, length))? {
                        values.next(scalar)?;
                    }
                }
            }
        }
        values.end_row()
    }
}

#[inline]
fn finite(value: f64) -> Result<f32> {
    if !(value as f32).is_finite() {
        invalid!("{value:e} is not a finite 32-bit number");
    }
    Ok(value as f32)
}

#[inline]
fn list_length(values: &mut impl Values, scalar: Scalar) -> Result<u32> {
    let value = values.next(scalar)?;
    if f64::from(value as u32) != value {
        invalid!("{value} is not the length of a list");
    }
    Ok(value as u32)
}

#[inline]
fn vertex_index(value: f64, count: usize) -> Result<u32> {
    let index = value as u32;
    if f64::from(index) == value && (index as usize) < count {
        Ok(index)
    } else if value == -1.0 {
        Ok(RESTART)
    } else {
        invalid!("vertex index {value} is out of range: there are {count}");
    }
}
