//! Measures a chamfer from its output alone.

use bevel_core::Analysis;
use bevel_core::chamfer::Chamfer;
use glam::{DVec3, Vec3};
use std::collections::HashMap;

pub fn triangles(chamfer: &Chamfer) -> impl Iterator<Item = [DVec3; 3]> {
    let position = |vertex: u32| Vec3::from(chamfer.positions[vertex as usize]).as_dvec3();
    chamfer
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(move |corners| corners.map(position))
}

/// Edges that are not used once in each direction, with vertices welded by exact position.
pub fn unpaired_edges(chamfer: &Chamfer) -> usize {
    let mut uses = HashMap::<_, [u32; 2]>::new();
    for corners in triangles(chamfer) {
        let keys = corners.map(|corner| (corner + 0.0).to_array().map(f64::to_bits));
        for k in 0..3 {
            let (a, b) = (keys[k], keys[(k + 1) % 3]);
            uses.entry((a.min(b), a.max(b))).or_default()[usize::from(a < b)] += 1;
        }
    }
    uses.values().filter(|&&uses| uses != [1, 1]).count()
}

/// Triangles that face away from their own shading normals.
pub fn flipped_faces(chamfer: &Chamfer) -> usize {
    let normal = |vertex: &u32| Vec3::from(chamfer.normals[*vertex as usize]).as_dvec3();
    let shading = chamfer
        .indices
        .chunks(3)
        .map(|corners| corners.iter().map(normal).sum::<DVec3>());
    let faces = triangles(chamfer).zip(shading);
    faces
        .filter(|&([a, b, c], shading)| (b - a).cross(c - a).dot(shading) < 0.0)
        .count()
}

/// What the creases' length became.
#[derive(Debug)]
pub struct Reach {
    /// The share where a face has drawn back by a twentieth of the width or more.
    pub cut: f64,
    /// How far the nearer face has drawn back on average, as a share of the width.
    pub width: f64,
}

/// Samples the input's creases evenly, and finds the nearest large face to each sample.
pub fn reach(analysis: &Analysis, chamfer: &Chamfer, width: f64) -> Reach {
    const SAMPLES: f64 = 2000.0;
    let creases: Vec<_> = analysis
        .creases()
        .map(|crease| crease.ends.map(|end| Vec3::from(end).as_dvec3()))
        .collect();
    let faces: Vec<_> = triangles(chamfer)
        .zip(&chamfer.dominant)
        .filter(|(_, dominant)| **dominant)
        .map(|(face @ [a, b, c], _)| (face, a.min(b).min(c) - width, a.max(b).max(c) + width))
        .collect();
    let spacing = creases.iter().map(|[a, b]| a.distance(*b)).sum::<f64>() / SAMPLES;
    let (mut reach, mut along) = (
        Reach {
            cut: 0.0,
            width: 0.0,
        },
        0.5 * spacing,
    );
    for [start, end] in creases {
        while along < start.distance(end) {
            let point = start.move_towards(end, along);
            let near = faces
                .iter()
                .filter(|(_, min, max)| point.cmpge(*min).all() && point.cmple(*max).all());
            let nearest = near
                .map(|(face, ..)| distance(point, *face))
                .fold(width, f64::min);
            reach.cut += f64::from(nearest >= 0.05 * width) / SAMPLES;
            reach.width += nearest / width / SAMPLES;
            along += spacing;
        }
        along -= start.distance(end);
    }
    reach
}

fn distance(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let sides = [(a, b), (b, c), (c, a)];
    if sides
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0)
    {
        return (point - a).dot(normal).abs();
    }
    let to_side = |(from, to): (DVec3, DVec3)| {
        let fraction = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, fraction.clamp(0.0, 1.0)))
    };
    sides.map(to_side).into_iter().fold(f64::INFINITY, f64::min)
}
