//! The motor's parts. Shafts run along z, and the pallet's top is y = 0.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3};

use super::atlas::Tile;
use super::solid::{Solid, object};
use super::{AXIS_HEIGHT, Finish, GEAR_OFFSET, GEAR_PLANE, GEAR_TEETH, PINION_TEETH};
use crate::model::Object;

const PALLET_TOP: [f32; 2] = [-0.15, 0.0];
const GEAR_RADIUS: f32 = GEAR_OFFSET * GEAR_TEETH as f32 / (GEAR_TEETH + PINION_TEETH) as f32;

/// Turns a solid's z axis to point up.
pub(super) fn upright() -> Mat4 {
    Mat4::from_rotation_x(-FRAC_PI_2)
}

/// Turns a solid's z axis to point along -x.
fn sideways() -> Mat4 {
    Mat4::from_rotation_y(-FRAC_PI_2)
}

/// A plate in the plane of the axis, from `[z, radius]` corners.
fn rib(outline: &[[f32; 2]], thickness: f32) -> Solid {
    Solid::extrude(outline, [-thickness / 2.0, thickness / 2.0]).placed(sideways())
}

/// The housing, about its own axis: plain solids pushed through each other, which the bevel casts as one.
pub(super) fn motor() -> Object {
    let fin = [[-0.6, 0.3], [0.26, 0.3], [0.13, 0.52], [-0.6, 0.52]];
    let spoke = [[0.38, 0.1], [0.6, 0.1], [0.6, 0.2], [0.38, 0.47]];
    let bell = [[0.0, 0.28], [0.5, 0.28], [0.5, 0.42], [0.0, 0.42]];
    let floor = -AXIS_HEIGHT;
    let cradle = [[-0.4, floor], [0.4, floor], [0.26, -0.25], [-0.26, -0.25]];
    let corners = || (45..360).step_by(90);
    let casting = [
        Solid::cylinder(0.39, [-0.6, 0.3]),
        rib(&fin, 0.075).around((40..=112).step_by(24).flat_map(|at| [at, -at])),
        Solid::lathe(&bell),
        Solid::cylinder(0.22, [0.4, 0.64]),
        rib(&spoke, 0.09).around((0..360).step_by(90)),
        Solid::cylinder(0.115, [0.24, 0.48])
            .at(0.46, 0.0, 0.0)
            .around(corners()),
        Solid::extrude(&cradle, [-0.42, -0.26]),
        Solid::extrude(&cradle, [0.02, 0.18]),
        Solid::block([-0.62, -0.3], [floor, floor + 0.1], [-0.52, 0.28]),
        Solid::block([0.3, 0.62], [floor, floor + 0.1], [-0.52, 0.28]),
        Solid::block([-0.2, 0.2], [0.3, 0.68], [-0.38, 0.1]),
        Solid::cylinder(0.1, [0.1, 0.27])
            .placed(sideways())
            .at(0.0, 0.56, -0.14),
    ];
    let cowl = [
        [0.0, -0.95],
        [0.42, -0.95],
        [0.56, -0.81],
        [0.56, -0.56],
        [0.0, -0.56],
    ];
    let covers = [
        Solid::lathe(&cowl),
        Solid::block([-0.24, 0.24], [0.67, 0.77], [-0.42, 0.14]),
        Solid::block([-0.07, 0.07], [0.7, 0.82], [-0.3, 0.02]),
    ];
    let groups = [
        (Finish::Paint as usize, &casting[..]),
        (Finish::Enamel as usize, &covers),
    ];
    object("motor", &groups)
}

/// The large gear's bearing stand, about that gear's axis.
pub(super) fn stand() -> Object {
    let floor = -AXIS_HEIGHT;
    let upright = [[-0.2, floor], [0.2, floor], [0.1, 0.0], [-0.1, 0.0]];
    let brace = [[0.16, floor], [0.5, floor], [0.5, -0.05], [0.42, -0.05]];
    let casting = [
        Solid::cylinder(0.17, [0.34, 0.64]),
        Solid::extrude(&upright, [0.44, 0.57]),
        rib(&brace, 0.09),
        Solid::block([-0.14, 0.46], [floor, floor + 0.1], [0.1, 0.63]),
    ];
    object("stand", &[(Finish::Paint as usize, &casting)])
}

pub(super) fn pinion() -> Object {
    let teeth = Solid::gear(PINION_TEETH, GEAR_OFFSET - GEAR_RADIUS, 0.06, [-0.1, 0.1]);
    let brass = [teeth, Solid::cylinder(0.13, [0.05, 0.17])];
    let shaft = [
        Solid::cylinder(0.075, [-0.3, 0.28]),
        Solid::block([-0.025, 0.025], [0.04, 0.105], [0.12, 0.25]),
    ];
    let groups = [
        (Finish::Brass as usize, &brass[..]),
        (Finish::Steel as usize, &shaft),
    ];
    object("pinion", &groups)
}

pub(super) fn gear() -> Object {
    let spoke = [[0.1, -0.07], [0.43, -0.045], [0.43, 0.045], [0.1, 0.07]];
    let wheel = [
        Solid::gear(GEAR_TEETH, GEAR_RADIUS, 0.4, [-0.08, 0.08]),
        Solid::extrude(&spoke, [-0.04, 0.04]).around((0..360).step_by(72)),
        Solid::cylinder(0.17, [-0.11, 0.11]),
        Solid::cylinder(0.06, [-GEAR_PLANE + 0.28, 0.24]),
    ];
    let nut = [Solid::prism(6, 0.125, [0.1, 0.19])];
    let groups = [
        (Finish::Steel as usize, &wheel[..]),
        (Finish::Brass as usize, &nut),
    ];
    object("gear", &groups)
}

pub(super) fn bolt() -> Object {
    let head = [
        Solid::cylinder(0.1, [0.0, 0.025]),
        Solid::prism(6, 0.078, [0.02, 0.095]),
    ];
    object("bolt", &[(Finish::Fastener as usize, &head)])
}

pub(super) fn screw() -> Object {
    let head = [Solid::socket_head(0.075, 0.07)];
    object("screw", &[(Finish::Fastener as usize, &head)])
}

/// A steel deck on wooden skids, which carries the article's materials and a painted width.
pub(super) fn pallet() -> Object {
    let skid = |z: f32| Solid::block([-0.7, 1.36], [-0.3, PALLET_TOP[0]], [z - 0.14, z + 0.14]);
    let solids = [
        Solid::block([-0.74, 1.4], PALLET_TOP, [-0.86, 0.96]),
        skid(-0.6),
        skid(0.7),
    ];
    let deck_corners = object("", &[(0, &solids[..1])]).positions.len();
    let mut pallet = object("pallet", &[(Finish::Pallet as usize, &solids)]);
    for (index, triangle) in pallet.positions.as_chunks::<3>().0.iter().enumerate() {
        let corners = triangle.map(Vec3::from);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let axis = normal.abs().max_position();
        let on_deck = 3 * index < deck_corners;
        let tile = match (on_deck, axis) {
            (true, 1) => Tile::Tread,
            (true, _) => Tile::Hazard,
            (false, 0) => Tile::EndGrain,
            (false, _) => Tile::Wood,
        };
        for p in corners {
            let uv = [[p.z, -p.y], [p.x, p.z], [p.x, -p.y]][axis];
            pallet.uvs[0].push(uv.map(|at| at * 3.5));
            pallet.tiles.push(tile as u32);
            // Boots have rubbed the deck's upper edges bright; the skids keep their corners.
            let edge_color = if on_deck {
                [0.25, 0.25, 0.26, 0.8]
            } else {
                [0.5, 0.33, 0.16, 0.3]
            };
            pallet.colors.push(edge_color);
            pallet
                .edge_strengths
                .push(if p.y < PALLET_TOP[1] { 0.4 } else { 1.0 });
            pallet.widths.push(if on_deck { 1.0 } else { 0.6 });
        }
    }
    pallet
}
