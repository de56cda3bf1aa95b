//! Helpers shared by these tests.

pub use crate::recipes::split_side;
use bevel_core::classic::{self, Blend, ClassicOptions, Profile, Varyings, Vertex};
use bevel_core::shapes::Shape;
use bevel_core::{Analysis, AnalysisOptions, MeshReport};
use glam::Vec3;

pub fn analyse(shape: &Shape) -> Analysis {
    Analysis::new(&shape.mesh(), &AnalysisOptions::default()).unwrap()
}

pub fn report(shape: &Shape) -> MeshReport {
    analyse(shape).report()
}

pub fn degrees(a: impl Into<Vec3>, b: impl Into<Vec3>) -> f32 {
    let (a, b) = (a.into(), b.into());
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

#[track_caller]
pub fn assert_parallel(found: impl Into<Vec3>, expected: impl Into<Vec3>, most_degrees: f32) {
    let (found, expected) = (found.into(), expected.into());
    assert!(
        (found.length() - 1.0).abs() < 1e-3,
        "{found} is not of unit length"
    );
    let off = degrees(found, expected);
    assert!(
        off <= most_degrees,
        "{found} is {off} degrees from {expected}"
    );
}

pub fn corner_positions(shape: &Shape) -> impl Iterator<Item = Vec3> {
    shape
        .indices
        .iter()
        .map(|&index| Vec3::from(shape.positions[index as usize]))
}

pub fn crease_length(shape: &Shape) -> f32 {
    let length = |ends: [[f32; 3]; 2]| Vec3::from(ends[0]).distance(ends[1].into());
    analyse(shape)
        .creases()
        .map(|crease| length(crease.ends))
        .sum()
}

/// The shape with the normals that the analysis generates, as authored ones.
pub fn with_normals(shape: &Shape) -> Shape {
    Shape {
        normals: analyse(shape).corner_normals().to_vec(),
        ..shape.unshared()
    }
}

/// The shape turned so that no coordinate is round.
pub fn tilted(mut shape: Shape) -> Shape {
    let turn = glam::Quat::from_scaled_axis(Vec3::new(0.3, -0.8, 0.5));
    shape
        .normals
        .iter_mut()
        .for_each(|normal| *normal = (turn * Vec3::from(*normal)).into());
    shape.mapped(|position| (turn * Vec3::from(position)).into())
}

/// A mesh packed for the classic method, and decoded again.
pub struct Packed(pub Vec<[Vertex; 3]>);

impl Packed {
    pub fn new(shape: &Shape, profile: &Profile, options: &ClassicOptions) -> Self {
        let classic = classic::pack(&shape.mesh(), profile, options).unwrap();
        let mut vertices = profile.read(&classic.vertices).unwrap();
        if !classic.indices.is_empty() {
            vertices = classic
                .indices
                .iter()
                .map(|&index| vertices[index as usize])
                .collect();
        }
        Self(vertices.as_chunks().0.to_vec())
    }

    /// Each triangle that holds `point`, with the point's barycentric coordinates.
    pub fn under(&self, point: impl Into<Vec3>) -> impl Iterator<Item = (&[Vertex; 3], [f32; 3])> {
        let point = point.into().as_dvec3();
        self.0.iter().filter_map(move |triangle| {
            let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position).as_dvec3() - point);
            let area = (b - a).cross(c - a);
            let weights = [b.cross(c), c.cross(a), a.cross(b)]
                .map(|part| part.dot(area) / area.length_squared());
            let size = a.distance(b);
            let on_plane =
                area.length() > 1e-5 * size * size && a.dot(area.normalize()).abs() < 1e-5 * size;
            (on_plane && weights.iter().all(|&weight| weight > -1e-5))
                .then_some((triangle, weights.map(|w| w as f32)))
        })
    }

    /// The unfiltered blend in every triangle that holds `point`.
    pub fn blends(&self, point: impl Into<Vec3>, radius: f32) -> Vec<Blend> {
        let blends = self
            .under(point)
            .map(|(triangle, at)| Varyings::at(triangle, at).blend(radius, 0.0));
        let blends: Vec<_> = blends.collect();
        assert!(!blends.is_empty(), "the point is not on the mesh");
        blends
    }

    #[track_caller]
    pub fn assert_normal(
        &self,
        point: impl Into<Vec3>,
        radius: f32,
        expected: impl Into<Vec3>,
        most_degrees: f32,
    ) {
        let expected = expected.into();
        for blend in self.blends(point, radius) {
            assert_parallel(blend.normal, expected, most_degrees);
        }
    }
}
