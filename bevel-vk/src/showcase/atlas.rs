//! The pallet's textures: four repeating tiles, with smoothness in alpha, and their normal map.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use crate::model::Image;

/// Columns and rows of tiles.
pub(super) const GRID: [u32; 2] = [2, 2];
const TILE_TEXELS: u32 = 128;

/// The tiles, in atlas order.
#[derive(Clone, Copy)]
pub(super) enum Tile {
    Tread,
    Hazard,
    Wood,
    EndGrain,
}

impl Tile {
    const ALL: [Self; 4] = [Self::Tread, Self::Hazard, Self::Wood, Self::EndGrain];

    /// sRGB colour and smoothness.
    fn color(self, uv: Vec2) -> Vec4 {
        let wood = |line: f32| Vec3::new(0.45, 0.31, 0.19).lerp(Vec3::new(0.62, 0.47, 0.3), line);
        match self {
            Self::Tread => {
                let raised = tread(uv);
                (Vec3::new(0.3, 0.31, 0.33) + 0.04 * raised).extend(0.3 + 0.35 * raised)
            }
            Self::Hazard => {
                let yellow = (wave(uv.x + uv.y) * 40.0 - 19.5).clamp(0.0, 1.0);
                let color = Vec3::splat(0.11).lerp(Vec3::new(0.9, 0.68, 0.1), yellow);
                color.extend(0.45 + 0.2 * yellow)
            }
            Self::Wood => wood(grain(uv)).extend(0.3),
            Self::EndGrain => wood(wave(7.0 * (uv - 0.5).length())).extend(0.15),
        }
    }

    /// Relief, in tile widths.
    fn height(self, uv: Vec2) -> f32 {
        match self {
            Self::Tread => 0.018 * tread(uv),
            Self::Wood => 0.003 * grain(uv),
            Self::Hazard | Self::EndGrain => 0.0,
        }
    }

    /// A tangent-space normal, encoded as a colour.
    fn normal(self, uv: Vec2) -> Vec4 {
        let step = 1.0 / TILE_TEXELS as f32;
        let slope = |along: Vec2| {
            (self.height(uv + along * step) - self.height(uv - along * step)) / (2.0 * step)
        };
        // Green points up the picture, against v.
        let normal = Vec3::new(-slope(Vec2::X), slope(Vec2::Y), 1.0).normalize();
        (normal * 0.5 + 0.5).extend(1.0)
    }
}

/// From 0 to 1 and back, with a period of 1.
fn wave(x: f32) -> f32 {
    0.5 + 0.5 * (x * TAU).sin()
}

/// Lozenges that alternate between the two diagonals.
fn tread(uv: Vec2) -> f32 {
    let cell = (uv * 2.0).floor();
    let odd = (cell.x + cell.y).rem_euclid(2.0);
    let local = Vec2::from_angle(TAU * (0.125 + 0.25 * odd)).rotate(uv * 2.0 - cell - 0.5);
    let inside = 1.0 - (local.x / 0.52).powi(2) - local.y.abs() / 0.15;
    (inside * 1.8).clamp(0.0, 1.0)
}

fn grain(uv: Vec2) -> f32 {
    wave(7.0 * uv.y + 0.6 * wave(uv.x + wave(uv.y)) + 0.9 * wave(2.0 * uv.y))
}

fn paint(texel: fn(Tile, Vec2) -> Vec4) -> Image {
    let [width, height] = GRID.map(|tiles| tiles * TILE_TEXELS);
    let rgba = (0..width * height).flat_map(|index| {
        let (x, y) = (index % width, index / width);
        let tile = Tile::ALL[(y / TILE_TEXELS * GRID[0] + x / TILE_TEXELS) as usize];
        let uv = ((Vec2::new(x as f32, y as f32) + 0.5) / TILE_TEXELS as f32).fract();
        texel(tile, uv)
            .to_array()
            .map(|value| (value * 255.0).round() as u8)
    });
    Image {
        width,
        height,
        rgba: rgba.collect(),
    }
}

/// The colour atlas, then its normal map.
pub(super) fn images() -> Vec<Image> {
    vec![paint(Tile::color), paint(Tile::normal)]
}
