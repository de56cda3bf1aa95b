//! Meshes of many parts, many edits, or many seams at a point.

use crate::{assert_solid, checks, cut};
use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions};

fn row_of(part: &Shape, count: u16) -> Shape {
    let place = |index| part.clone().moved([4.0 * f32::from(index), 0.0, 0.0]);
    (0..count).fold(Shape::default(), |row, index| row.joined(&place(index)))
}

fn analyse(shape: &Shape) -> Analysis {
    Analysis::new(&shape.mesh(), &AnalysisOptions::default()).unwrap()
}

#[test]
fn many_parts_are_each_cut_as_one_alone_is() {
    // A cube with a T-junction, a flipped face and a collapsed one.
    let mut part = shapes::cube();
    let [start, end, apex] = [0, 1, 2].map(|k| part.indices[k]);
    let [from, to] = [start, end].map(|vertex| glam::Vec3::from(part.positions[vertex as usize]));
    part.positions.push(from.midpoint(to).into());
    part.indices
        .splice(..3, [start, 8, apex, 8, end, apex, 0, 0, 1]);
    part.indices.swap(30, 31);
    let alone = cut(&part, 0.2);

    let in_order = row_of(&part, 100);
    let mut shuffled = in_order.clone();
    fastrand::Rng::with_seed(0).shuffle(&mut shuffled.indices.as_chunks_mut::<3>().0[300..900]);
    for row in [in_order, shuffled] {
        let chamfer = cut(&row, 0.2);
        assert_solid(&chamfer);
        assert_eq!(chamfer.indices.len(), 100 * alone.indices.len());
        assert_eq!(chamfer.report.creases, 100 * alone.report.creases);
        assert!((chamfer.report.mean_width - alone.report.mean_width).abs() < 1e-4);
        for ([a, ..], &source) in checks::triangles(&chamfer).zip(&chamfer.source_triangles) {
            let corner = row.positions[row.indices[3 * source as usize] as usize];
            assert_eq!((a.x as f32 / 4.0).round(), (corner[0] / 4.0).round());
        }
    }
}

#[test]
fn scratch_does_not_grow_with_the_number_of_parts() {
    let analysis = analyse(&row_of(&shapes::cube(), 2000));
    let mut chamfer = Chamfer::default();
    let mut build = || ChamferBuilder::default().build(&analysis, 5.0, None, &mut chamfer);
    build().unwrap();
    let scratch = allocation_counter::measure(|| build().unwrap());
    assert!(scratch.bytes_max < 300_000, "{scratch:?}");
}

#[test]
fn thousands_of_edits_at_one_moment_leave_a_solid() {
    let disc = shapes::cylinder(5000).mapped(|[x, y, z]| [x, y, 0.01 * z]);
    let chamfer = cut(&disc, 0.2);
    assert_solid(&chamfer);
    assert_eq!(chamfer.report.uncut_creases, 0);
}

#[test]
fn a_hub_with_a_seam_on_every_side_keeps_them_all() {
    let cylinder = shapes::cylinder(500).unshared();
    let mut chamfer = Chamfer::default();
    ChamferBuilder::default()
        .build(
            &analyse(&cylinder),
            0.001,
            Some(&cylinder.indices),
            &mut chamfer,
        )
        .unwrap();
    assert_solid(&chamfer);
    for (corners, &triangle) in chamfer.indices.chunks(3).zip(&chamfer.source_triangles) {
        let painted = |&vertex: &u32| chamfer.sources[vertex as usize].paint.triangle;
        assert!(corners.iter().all(|vertex| painted(vertex) == triangle));
    }
}
