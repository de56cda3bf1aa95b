//! The shader's `bevelAt` on the CPU. It follows shaders/glsl/bevel.glsl function for function.

mod cursor;
mod kernel;
mod piece;
mod sums;

use super::FieldView;
use cursor::Cursor;
use glam::{Mat3A, Vec3A};
use kernel::saturate;
use piece::Probe;
use sums::Pixel;

/// In radii: the pixel footprint past which the soft profile takes a cheaper, coarser integral.
pub const COARSE_FROM: f32 = 0.75;
/// Likewise where that integral takes only one piece.
pub const FAR_FROM: f32 = 2.5;
/// Likewise where the bevel has faded out, and no lookup is made.
pub const GONE_FROM: f32 = 6.0;
const FILTER_FROM: f32 = 0.125;

/// A point of the surface to find the bevel at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// In object space and the rest pose.
    pub position: [f32; 3],
    /// The mesh's own, of unit length, before any back-face flip.
    pub normal: [f32; 3],
    /// At most the radius that the field was built for. It may change from point to point.
    pub radius: f32,
    /// The size of a pixel on the surface; 0 turns filtering off.
    pub footprint: f32,
    /// The columns of a non-uniformly scaled instance's object-to-world matrix. With it, `radius`
    /// and `footprint` are in world units.
    pub stretch: Option<[[f32; 3]; 3]>,
}

impl Query {
    /// An unfiltered query on an instance that is not stretched.
    pub fn new(position: [f32; 3], normal: [f32; 3], radius: f32) -> Self {
        Self {
            position,
            normal,
            radius,
            footprint: 0.0,
            stretch: None,
        }
    }
}

/// The shape of a bevel's cross-section. The values are the shader's constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// The ray tracer's: normals averaged under a cubic kernel.
    #[default]
    Soft = 0,
    /// A circular fillet that reaches half a radius into each face.
    Round = 1,
    /// A chamfer that reaches half a radius into each face.
    Flat = 2,
}

/// Which edges are rounded. The values are the shader's constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edges {
    /// Every crease.
    #[default]
    All = 0,
    /// Only outside edges.
    Convex = 1,
    /// Only inside edges and joints.
    Concave = 2,
}

/// The artist's choices. None of them needs a rebuild.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The shape of the cross-section.
    pub profile: Profile,
    /// Which edges are rounded.
    pub edges: Edges,
    /// Edges whose faces turn by fewer degrees than this stay sharp.
    pub min_angle: f32,
    /// Whether separate parts fuse where they cross or touch.
    pub joints: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            profile: Profile::Soft,
            edges: Edges::All,
            min_angle: 0.0,
            joints: true,
        }
    }
}

impl Style {
    /// The shader's `minAngleCos`.
    pub fn min_angle_cos(&self) -> f32 {
        libm::cosf(self.min_angle.to_radians())
    }
}

/// The bevel at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bevel {
    /// In object space, of unit length.
    pub normal: [f32; 3],
    /// 0 away from edges, 1 on a square convex edge, -1 in a square concave one.
    pub mask: f32,
    /// Of the normal within the pixel. Add twice this to the square of GGX's alpha.
    pub variance: f32,
    /// Pieces read.
    pub cost: u32,
}

impl FieldView<'_> {
    /// What the shader computes at this point. It allocates nothing.
    pub fn blend(&self, query: &Query, style: &Style) -> Bevel {
        let bevel = self.try_blend(query, style);
        // Numbers that no mesh gives can overflow.
        let sound = |bevel: &Bevel| {
            Vec3A::from(bevel.normal).is_normalized() && (bevel.mask + bevel.variance).is_finite()
        };
        bevel.filter(sound).unwrap_or(Bevel {
            normal: query.normal,
            mask: 0.0,
            variance: 0.0,
            cost: 0,
        })
    }

    fn try_blend(&self, query: &Query, style: &Style) -> Option<Bevel> {
        if query.footprint >= GONE_FROM * query.radius {
            return None;
        }
        let offset = Vec3A::from(query.position) - Vec3A::from(self.header.origin);
        let cursor = Cursor::find(self, offset).filter(|cursor| !cursor.on_one_patch())?;
        let per_radius = query.radius.recip();
        let footprint = query.footprint * per_radius;
        let coarse = style.profile == Profile::Soft && footprint > COARSE_FROM;

        // Filtering widens the kernel by the pixel, as far as the index reaches.
        let blur = saturate((footprint - FILTER_FROM) / (FAR_FROM - FILTER_FROM));
        let per_radius = per_radius * (1.0 - 0.39 * blur);

        let stretch = query.stretch.as_ref().map(Mat3A::from_cols_array_2d);
        let scale = per_radius * self.header.radius;
        let probe = Probe::new(offset * per_radius, query.normal.into(), scale, stretch);
        let pixel = Pixel::new(self, &probe, style, cursor);
        let mut sum = match style.profile {
            Profile::Soft if footprint > FAR_FROM => pixel.take_one(),
            Profile::Soft if coarse => pixel.integrate_coarsely(),
            Profile::Soft => pixel.integrate(),
            Profile::Round | Profile::Flat => pixel.sum_nearest(footprint),
        };
        if coarse {
            sum.normal += probe.normal * (1.0 - 0.6 * sum.mass).max(0.5);
        }
        let side = sum.settle_side(style.edges);
        let size = libm::sqrtf(sum.normal.length_squared() + 1e-12);
        let facing = sum.normal.dot(probe.normal) / size;
        let mut weight = if coarse { 1.0 } else { sum.trust(size, facing) };

        // The tilt that a pixel cannot resolve also becomes roughness, and in the end it fades.
        weight *= saturate(1.175 - 0.475 * blur).min(0.25 * (GONE_FROM - footprint));
        let tilt = saturate(1.0 - facing * facing) * weight.abs();

        // The floor keeps the normal in front of the surface.
        let normal = sum.normal * (weight / size)
            + probe.normal * (1.0 - weight.abs()).max(0.02 - weight * facing);
        Some(Bevel {
            normal: stretch
                .map_or(normal, |stretch| stretch.transpose() * normal)
                .normalize()
                .into(),
            mask: libm::sqrtf((2.0 * tilt * weight.abs()).min(1.0)) * side,
            variance: 2.3 * tilt * blur * blur,
            cost: sum.cost,
        })
    }
}
