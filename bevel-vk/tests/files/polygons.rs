//! Faces with very many corners.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::fmt::Write;

use bevel_vk::model::Object;
use glam::{DVec2, Vec3};

use crate::support::{corners, object};

/// Evenly spread numbers from 0 to 1 that follow no line.
fn scatter(index: usize) -> f64 {
    ((index * index % 1_000_003) as f64 * 0.618_033_988_75).fract()
}

fn polar(turns: f64, radius: f64) -> DVec2 {
    DVec2::from_angle(TAU * turns) * radius
}

/// An outline from each corner's number, and how far round it is.
fn curve(count: usize, place: impl Fn(usize, f64) -> DVec2) -> Vec<DVec2> {
    let place = |corner| place(corner, corner as f64 / count as f64);
    (0..count).map(place).collect()
}

/// Counter-clockwise outlines of about `count` corners that do not cross themselves.
fn simple(count: usize) -> Vec<(&'static str, Vec<DVec2>)> {
    let at = |x: usize, y: usize| DVec2::new(x as f64, y as f64);
    let arm = |inset| {
        curve(count / 2, |_, along| {
            polar(20.0 * along, inset + 20.0 * along)
        })
    };
    let spiral = arm(1.5).into_iter().chain(arm(1.0).into_iter().rev());
    let teeth = (0..count / 4 - 1).rev().map(|tooth| 2 * tooth);
    let comb = teeth.flat_map(|x| [at(x + 2, 900), at(x + 1, 900), at(x + 1, 1), at(x, 1)]);
    let comb: Vec<_> = [at(0, 0), at(count / 2, 0)]
        .into_iter()
        .chain(comb)
        .collect();
    let side = count / 4;
    let square = curve(4 * side, |corner, _| {
        let step = corner % side;
        [
            at(step, 0),
            at(side, step),
            at(side - step, side),
            at(0, side - step),
        ][corner / side]
    });
    // Each hole is reached by a bridge from the lower side, and left by the same.
    let holes = (0..count / 8).map(|hole| 4 * hole + 1).flat_map(|x| {
        [
            at(x, 0),
            at(x, 2),
            at(x, 4),
            at(x + 2, 4),
            at(x + 2, 2),
            at(x, 2),
            at(x, 0),
        ]
    });
    let plate = holes.chain([at(count, 0), at(count, 6), at(0, 6), at(0, 0)]);
    let star = |count| curve(count, |corner, along| polar(along, 1.0 + scatter(corner)));
    let turned = |point: &DVec2| DVec2::new(point.x - point.y, point.x + point.y);
    let ring = |radius| {
        curve(count / 2 - 1, |_, along| polar(along, radius))
            .into_iter()
            .chain([DVec2::X * radius])
    };
    vec![
        ("circle", curve(count, |_, along| polar(along, 1.0))),
        ("star", star(count)),
        (
            "doubled corners",
            star(count / 2)
                .iter()
                .flat_map(|&point| [point; 2])
                .collect(),
        ),
        ("spiral", spiral.collect()),
        ("turned comb", comb.iter().map(turned).collect()),
        ("comb", comb),
        ("turned square", square.iter().map(turned).collect()),
        ("square", square),
        ("plate with holes", plate.collect()),
        ("washer", ring(2.0).chain(ring(1.0).rev()).collect()),
    ]
}

fn tangled(count: usize) -> Vec<(&'static str, Vec<DVec2>)> {
    let scribble = |corner, _| DVec2::new(scatter(corner), scatter(corner + count));
    let eight = |_, along: f64| {
        let x = polar(along, 1.0).x;
        DVec2::new(x, (2.0 + x) * polar(2.0 * along, 1.0).y)
    };
    let loops = |_, along| polar(along, 1.0) + polar(-along * (count / 10) as f64, 0.1);
    vec![
        ("scribble", curve(count, scribble)),
        ("figure of eight", curve(count, eight)),
        ("loops", curve(count, loops)),
        (
            "string art",
            curve(count, |corner, _| polar(0.381_966 * corner as f64, 1.0)),
        ),
        (
            "coil",
            curve(count, |_, along| polar(50.0 * along, 1.0 + along)),
        ),
    ]
}

/// Loads one face, and asserts that its triangles join up and have its outline as their border.
fn cut(name: &str, outline: &[DVec2]) -> Object {
    let mut text = String::new();
    for point in outline {
        writeln!(text, "v {} {} 0", point.x as f32, point.y as f32).unwrap();
    }
    text.push('f');
    (1..=outline.len()).for_each(|corner| write!(text, " {corner}").unwrap());
    let face = object("a.obj", text);
    assert_eq!(face.triangle_count(), outline.len() - 2, "{name}");

    let mut sides = HashMap::<_, i32>::new();
    let mut add = |ring: &[[f32; 3]], count: i32| {
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let [from, to] = [from, to].map(|point| point.map(|x| (x + 0.0).to_bits()));
            *sides.entry((from, to)).or_default() += count;
            *sides.entry((to, from)).or_default() -= count;
        }
    };
    corners(&face)
        .chunks(3)
        .for_each(|triangle| add(triangle, 1));
    let placed = |point: &DVec2| point.as_vec2().extend(0.0).into();
    add(&Vec::from_iter(outline.iter().map(placed)), -1);
    assert!(sides.values().all(|&count| count == 0), "{name}");
    face
}

#[test]
fn a_large_polygon_is_covered_once() {
    for (name, outline) in [300, 2000, 100_000].into_iter().flat_map(simple) {
        for triangle in corners(&cut(name, &outline)).as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| Vec3::from(corner).as_dvec3());
            let area = (b - a).cross(c - a).z;
            assert!(area >= 0.0, "{name} of {}: {triangle:?}", outline.len());
        }
    }
}

#[test]
fn a_large_polygon_that_crosses_itself_leaves_no_gap() {
    for (name, outline) in [300, 2000, 100_000].into_iter().flat_map(tangled) {
        cut(name, &outline);
    }
}
