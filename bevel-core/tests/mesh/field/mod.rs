//! The field, through its public interface.

mod accuracy;
mod continuity;
mod controls;
mod density;
mod format;
mod invariance;

use crate::support::{analyse, degrees};
use bevel_core::field::{self, Bevel, Field, FieldOptions, FieldView, Query, Style};
use bevel_core::shapes::Shape;
use glam::Vec3;

/// A place on a surface, with the unbevelled normal there.
#[derive(Clone, Copy, Debug)]
struct Spot {
    position: Vec3,
    normal: Vec3,
}

fn spot(position: [f32; 3], normal: Vec3) -> Spot {
    Spot {
        position: position.into(),
        normal,
    }
}

fn build(shape: &Shape, radius: f32) -> Field {
    field::build(&shape.mesh(), &FieldOptions::new(radius)).unwrap()
}

/// A field to ask at the radius it was built for.
struct Bevelled<'a> {
    view: FieldView<'a>,
    style: Style,
}

impl<'a> Bevelled<'a> {
    fn new(field: &'a Field) -> Self {
        Self::styled(field, Style::default())
    }

    fn styled(field: &'a Field, style: Style) -> Self {
        let view = FieldView::new(&field.words).unwrap();
        Self { view, style }
    }

    fn query(&self, spot: Spot) -> Query {
        Query::new(spot.position.into(), spot.normal.into(), self.view.radius())
    }

    fn at(&self, spot: Spot) -> Bevel {
        self.view.blend(&self.query(spot), &self.style)
    }

    fn normal(&self, spot: Spot) -> Vec3 {
        self.at(spot).normal.into()
    }

    fn tilt(&self, spot: Spot) -> f32 {
        degrees(self.normal(spot), spot.normal)
    }
}

/// Each triangle's corners.
fn triangles(shape: &Shape) -> Vec<[Spot; 3]> {
    let analysis = analyse(shape);
    let corners = shape.indices.iter().zip(analysis.corner_normals());
    let corners =
        corners.map(|(&index, &normal)| spot(shape.positions[index as usize], normal.into()));
    corners.collect::<Vec<_>>().as_chunks().0.to_vec()
}

fn between(triangle: &[Spot; 3], weights: Vec3) -> Spot {
    let [a, b, c] = triangle;
    let mix = |a, b, c| glam::Mat3::from_cols(a, b, c) * weights;
    Spot {
        position: mix(a.position, b.position, c.position),
        normal: mix(a.normal, b.normal, c.normal).normalize(),
    }
}

/// Seeded spots on every triangle, most of them near its sides and corners.
fn scatter(shape: &Shape, count: usize) -> Vec<Spot> {
    let mut random = fastrand::Rng::with_seed(7);
    let triangles = triangles(shape);
    let spots = triangles.iter().cycle().take(count).map(|triangle| {
        let weights = Vec3::from([(); 3].map(|()| random.f32().powi(3) + 1e-3));
        between(triangle, weights / weights.element_sum())
    });
    spots.collect()
}

#[track_caller]
fn assert_within(most_degrees: f32, spots: &[Spot], error: impl Fn(Spot) -> f32) {
    let errors = spots.iter().map(|&spot| (error(spot), spot));
    let (worst, spot) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    assert!(worst <= most_degrees, "{worst} degrees off at {spot:?}");
}

/// A prism whose edge along z, at x = 1, has this angle inside it.
fn wedge(inside_degrees: f32) -> Shape {
    let half_width = 2.0 * (inside_degrees.to_radians() / 2.0).tan();
    bevel_core::shapes::prism(&[[1.0, 0.0], [-1.0, half_width], [-1.0, -half_width]])
}

/// A post that passes through the top of a slab, at z = 0.
fn post_through_slab() -> Shape {
    use bevel_core::shapes::cuboid;
    cuboid([-2.0, -2.0, -1.0], [2.0, 2.0, 0.0]).joined(&cuboid([-0.5; 3], [0.5, 0.5, 1.5]))
}
