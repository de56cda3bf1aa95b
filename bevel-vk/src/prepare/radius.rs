//! The bevel radius as a user gives it, and the one chosen when they do not.

use std::fmt;
use std::str::FromStr;

use bevel_core::Analysis;
use glam::{Mat3, Vec3};

/// The share of a typical part's surface that the automatic radius makes visibly round.
const ROUNDED_SHARE: f64 = 0.25;
/// The automatic radius stays between these percentages of the diagonal. Beyond the larger, holes in
/// ordinary parts begin to show through their walls.
const AUTOMATIC_PERCENT: [f64; 2] = [0.02, 1.4];

/// How far the bevel reaches. Its visible width is about half of this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Radius {
    /// Chosen from the model's detail.
    #[default]
    Auto,
    /// In the file's units.
    Length(f32),
    /// Of the diagonal of the whole model's box.
    Percent(f32),
}

/// Text that is no radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a length above zero such as 0.02, a percentage such as 1%, or auto")]
pub struct ParseRadiusError;

impl FromStr for Radius {
    type Err = ParseRadiusError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let positive = |text: &str| {
            let number = text.trim().parse::<f32>().ok();
            number
                .filter(|number| number.is_normal() && *number > 0.0)
                .ok_or(ParseRadiusError)
        };
        match text.strip_suffix('%') {
            Some(percent) => positive(percent).map(Self::Percent),
            None if text == "auto" => Ok(Self::Auto),
            None => positive(text).map(Self::Length),
        }
    }
}

impl fmt::Display for Radius {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => write!(formatter, "auto"),
            Self::Length(length) => write!(formatter, "{length}"),
            Self::Percent(percent) => write!(formatter, "{percent}%"),
        }
    }
}

/// A part's area and the length of its creases, in the world.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    area: f64,
    crease_length: f64,
}

impl Detail {
    /// By part, as a whole building with its furniture may be one object.
    pub(super) fn of_parts(analysis: &Analysis, to_world: Mat3, instances: usize) -> Vec<Self> {
        let between = |from: [f32; 3], to: [f32; 3]| {
            (to_world * (Vec3::from(to) - Vec3::from(from))).as_dvec3()
        };
        let (parts, instances) = (analysis.triangle_parts(), instances as f64);
        let mut details = vec![Self::default(); analysis.report().parts.max(1)];
        for (corners, &part) in analysis
            .corner_points()
            .as_chunks::<3>()
            .0
            .iter()
            .zip(parts)
        {
            let [a, b, c] = corners.map(|point| analysis.points()[point as usize]);
            details[part as usize].area +=
                instances * between(a, b).cross(between(a, c)).length() / 2.0;
        }
        for crease in analysis.creases() {
            // A shallow crease hardly shows when rounded, so it should not hold the radius down.
            let sharpness = f64::from((crease.angle.abs() / 45.0).min(1.0));
            let detail = &mut details[parts[crease.triangles[0] as usize] as usize];
            detail.crease_length +=
                instances * sharpness * between(crease.ends[0], crease.ends[1]).length();
        }
        details
    }

    /// About half the width of a typical face.
    fn spacing(&self) -> f64 {
        self.area / self.crease_length
    }
}

/// The radius that suits the part in which the median crease lies, so that neither a vast floor
/// nor a tiny screw decides it. It has two digits, so that the printed value gives the same picture.
pub(super) fn automatic(mut details: Vec<Detail>, diagonal: f32) -> f32 {
    details.retain(|detail| detail.crease_length > 0.0);
    details.sort_by(|a, b| a.spacing().total_cmp(&b.spacing()));
    let mut left = details
        .iter()
        .map(|detail| detail.crease_length)
        .sum::<f64>()
        / 2.0;
    let median = details.iter().find(|detail| {
        left -= detail.crease_length;
        left <= 0.0
    });
    let [least, most] = AUTOMATIC_PERCENT.map(|percent| percent / 100.0 * f64::from(diagonal));
    let radius = median.map_or(most, |detail| ROUNDED_SHARE * detail.spacing());
    significant(radius.clamp(least, most) as f32, 2)
}

/// Rounds to a number of significant digits, for values that people read and type.
pub fn significant(value: f32, digits: usize) -> f32 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// A world radius in both the units that a user may give it in.
pub fn describe_radius(radius: f32, diagonal: f32) -> String {
    let percent = significant(100.0 * radius / diagonal, 2);
    format!("{} ({percent}% of the diagonal)", significant(radius, 5))
}
