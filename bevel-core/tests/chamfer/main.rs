//! The chamfer, through its public interface.

mod attributes;
mod checks;
mod dirty;
mod dominant;
mod geometry;
mod large;

use bevel_core::chamfer::{self, Chamfer, ChamferOptions};
use bevel_core::shapes::Shape;

fn cut(shape: &Shape, radius: f32) -> Chamfer {
    chamfer::build(&shape.mesh(), &ChamferOptions::new(radius)).unwrap()
}

#[track_caller]
fn assert_solid(chamfer: &Chamfer) {
    assert_eq!(checks::unpaired_edges(chamfer), 0, "unpaired edges");
    assert_eq!(checks::flipped_faces(chamfer), 0, "flipped faces");
}

/// Whether a vertex lies at `point`.
fn has_vertex(chamfer: &Chamfer, point: [f32; 3]) -> bool {
    let near = |&position: &[f32; 3]| glam::Vec3::from(position).abs_diff_eq(point.into(), 1e-5);
    chamfer.positions.iter().any(near)
}
