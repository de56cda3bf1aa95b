//! Sums the pieces within reach of a pixel, in each profile's way.

use super::cursor::{Cursor, Entry};
use super::kernel::{coarse_coverage, coverage, plane_mass, saturate};
use super::piece::{Probe, SeenPiece};
use super::{Edges, Profile, Style};
use crate::field::FieldView;
use glam::{Vec2, Vec3A};

const COARSE_PIECES: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    normal: Vec3A,
    mass: f32,
    /// The sum of products of masses on different patches: zero away from creases.
    mixed: f32,
    /// Mass that tilts the normal: signed by convexity, and unsigned.
    pub edge: Vec2,
    pub cost: u32,
}

impl Sum {
    /// Turns the sum into a normal, falling back smoothly to the pixel's own where it says little.
    pub fn resolve(&self, own: Vec3A) -> Vec3A {
        let size = libm::sqrtf(self.normal.length_squared() + 1e-12);
        // Only near a crease: smooth surfaces keep their normals.
        let mut weight = saturate(self.mixed * 125.0 - 0.125);
        // Not where opposite faces cancel, as on cards and very thin walls.
        weight *= saturate(size / (0.1 * self.mass.abs() + 1e-6) - 0.3);
        // A sum that points well behind the pixel means that its face is flipped: turn the sum over.
        let facing = self.normal.dot(own) / size;
        weight *= (8.0 * facing + 2.5).clamp(-1.0, 1.0);
        // The floor keeps the normal in front of the surface.
        self.normal * (weight / size) + own * (1.0 - weight.abs()).max(0.02 - weight * facing)
    }
}

/// A pixel and the pieces it may blend with.
pub(super) struct Pixel<'a> {
    field: &'a FieldView<'a>,
    probe: &'a Probe,
    style: &'a Style,
    min_angle_cos: f32,
    cursor: Cursor<'a>,
    /// The only part that counts, if joints are off.
    part: Option<u32>,
}

impl<'a> Pixel<'a> {
    pub fn new(
        field: &'a FieldView,
        probe: &'a Probe,
        style: &'a Style,
        cursor: Cursor<'a>,
    ) -> Self {
        let mut pixel = Self {
            field,
            probe,
            style,
            min_angle_cos: style.min_angle_cos(),
            cursor,
            part: None,
        };
        if !style.joints {
            pixel.part = pixel.own_part();
        }
        pixel
    }

    fn part(&self, entry: Entry) -> u32 {
        self.field.words[(self.field.header.parts_bias + entry.piece()) as usize]
    }

    fn pieces(&self, cursor: Cursor<'a>) -> impl Iterator<Item = (Entry, SeenPiece)> {
        cursor
            .filter(|&entry| self.part.is_none_or(|part| self.part(entry) == part))
            .map(|entry| {
                (
                    entry,
                    SeenPiece::new(self.probe, self.field.piece(entry.piece())),
                )
            })
    }

    /// The part that the pixel is on: that of the piece nearest to it that faces the same way.
    fn own_part(&self) -> Option<u32> {
        let misfits = self.pieces(self.cursor).map(|(entry, piece)| {
            let nearest = piece.nearest();
            let facing = self
                .probe
                .to_world(piece.shading_normal(nearest))
                .dot(self.probe.normal);
            (entry, nearest.extend(piece.height).length() - 0.05 * facing)
        });
        let (entry, _) = misfits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.part(entry))
    }

    /// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
    fn add(&self, piece: &SeenPiece, normal: Vec3A, mass: f32, sum: &mut Sum) {
        let (cosine, convexity) = (normal.dot(self.probe.normal), piece.convexity(self.probe));
        let mut kept = match self.style.edges {
            Edges::All => 1.0,
            Edges::Convex => 0.5 + 0.5 * convexity,
            Edges::Concave => 0.5 - 0.5 * convexity,
        };
        if self.min_angle_cos < 1.0 {
            kept *= saturate((self.min_angle_cos - cosine) * 50.0 + 1.0);
        }
        sum.normal += mass * self.probe.normal.lerp(normal, kept);
        sum.mass += mass;
        sum.edge += Vec2::new(convexity, 1.0) * (mass * kept * (1.0 - cosine * cosine));
    }

    /// The soft profile: the surface's normals, integrated under the kernel.
    pub fn integrate(&self) -> Sum {
        let mut sum = Sum::default();
        let (mut patch, mut earlier_patches) = (0, 0.0);
        for (entry, piece) in self.pieces(self.cursor) {
            sum.cost += 1;
            let mass = plane_mass(piece.height) * coverage(&piece);
            if core::mem::replace(&mut patch, entry.patch()) != patch {
                earlier_patches = sum.mass;
            }
            sum.mixed += earlier_patches * mass;
            self.add(
                &piece,
                self.probe.to_world(piece.shading_normal(piece.centre())),
                mass,
                &mut sum,
            );
        }
        sum
    }

    /// The soft profile at about a pixel's width: a few of the largest pieces, with their face
    /// normals. The pixel's own surface stands in for the rest.
    pub fn integrate_coarsely(&self) -> Sum {
        let mut sum = Sum {
            mixed: 1.0,
            ..Sum::default()
        };
        for (_, piece) in self.pieces(self.cursor.first_page()).take(COARSE_PIECES) {
            sum.cost += 1;
            let normal = self.probe.to_world(piece.normal);
            let foreign = f32::from(normal.dot(self.probe.normal).abs() < 0.9);
            let mass =
                foreign * saturate(1.0 - piece.height.abs() / 0.65) * coarse_coverage(&piece);
            self.add(&piece, normal, mass, &mut sum);
        }
        sum.normal += self.probe.normal * (1.0 - sum.mass).max(0.4);
        sum
    }

    /// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
    pub fn sum_nearest(&self, footprint: f32) -> Sum {
        let (mut sum, mut closed) = (Sum::default(), Sum::default());
        let (mut patch, mut best) = (0, f32::MAX);
        for (entry, piece) in self.pieces(self.cursor) {
            sum.cost += 1;
            if core::mem::replace(&mut patch, entry.patch()) != patch {
                (closed, best) = (sum, f32::MAX);
            }
            let nearest = piece.nearest();
            let away = nearest.extend(piece.height).length();
            if away >= best {
                continue;
            }
            best = away;

            let normal = self.probe.to_world(piece.shading_normal(nearest));
            let mass = if self.style.profile == Profile::Round {
                // Makes the tangent of the tilt linear in the distance, as on a circle seen from its
                // centre. The floor keeps the far side of a thin wall from cancelling the near one.
                let depth = saturate(1.0 - 2.0 * away);
                depth / (1.0 + normal.dot(self.probe.normal).max(-0.5) * (1.0 - depth))
            } else {
                saturate((0.5 - away) / footprint.clamp(0.02, 0.5) + 0.5)
            };
            sum = Sum {
                cost: sum.cost,
                ..closed
            };
            sum.mixed += sum.mass * mass;
            self.add(&piece, normal, mass, &mut sum);
        }
        sum
    }
}
