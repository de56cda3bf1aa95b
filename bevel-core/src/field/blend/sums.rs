//! Sums the pieces within reach of a pixel, in each profile's way.

use super::cursor::{Cursor, Entry};
use super::kernel::{coarse_coverage, coverage, plane_mass, saturate};
use super::piece::{Probe, SeenPiece};
use super::{Edges, Profile, Style};
use crate::field::FieldView;
use glam::{Vec2, Vec3A};

#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub normal: Vec3A,
    pub mass: f32,
    /// The patch last added to, and the mass of those before it.
    patch: u8,
    earlier: f32,
    /// The sum of products of masses on different patches: zero away from creases.
    mixed: f32,
    /// Mass that tilts the normal: times its convexity, and alone.
    edge: Vec2,
    /// Tilt from pieces that pass too near the pixel to be told convex or concave.
    on_edge: Vec3A,
    pub cost: u32,
}

impl Sum {
    /// Notes a mass that is about to be added, against those on other patches.
    fn mix(&mut self, entry: Entry, mass: f32) {
        if core::mem::replace(&mut self.patch, entry.patch()) != entry.patch() {
            self.earlier = self.mass;
        }
        self.mixed += self.earlier * mass;
    }

    /// Decides the tilt on the edge itself by the whole sum, and gives the mask's sign.
    pub fn settle_side(&mut self, edges: Edges) -> f32 {
        let side = (self.edge.x / (self.edge.y.abs() + 1e-9)).clamp(-1.0, 1.0);
        let wanted = match edges {
            Edges::All => return side,
            Edges::Convex => 1.0,
            Edges::Concave => -1.0,
        };
        self.normal += self.on_edge * saturate(0.5 + side * wanted);
        wanted
    }

    /// How far its direction replaces the pixel's own normal; negative to turn it over.
    pub fn trust(&self, size: f32, facing: f32) -> f32 {
        // Only near a crease: smooth surfaces keep their normals.
        let mut trust = saturate(self.mixed * 125.0 - 0.125);
        // Not where opposite faces cancel, as on cards and very thin walls.
        trust *= saturate(size / (0.1 * self.mass.abs() + 1e-6) - 0.3);
        // A sum that points well behind the pixel means that its face is flipped.
        trust * (8.0 * facing + 2.5).clamp(-1.0, 1.0)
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

    fn counts(&self, entry: Entry) -> bool {
        self.part.is_none_or(|part| self.part(entry) == part)
    }

    fn piece(&self, entry: Entry) -> SeenPiece {
        SeenPiece::new(self.probe, self.field.piece(entry.piece()))
    }

    fn pieces(&self) -> impl Iterator<Item = (Entry, SeenPiece)> {
        let entries = self.cursor.filter(|&entry| self.counts(entry));
        entries.map(|entry| (entry, self.piece(entry)))
    }

    /// The part that the pixel is on: that of the piece nearest to it that faces the same way.
    fn own_part(&self) -> Option<u32> {
        let misfits = self.pieces().map(|(entry, piece)| {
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
        let (cosine, depths) = (normal.dot(self.probe.normal), piece.depths(self.probe));
        let mut kept = match self.min_angle_cos < 1.0 {
            true => saturate((self.min_angle_cos - cosine) * 50.0 + 1.0),
            false => 1.0,
        };
        sum.edge += Vec2::new(depths.dot(Vec2::new(20.0, 15.0)), 1.0)
            * (mass * kept * (1.0 - cosine * cosine));
        if self.style.edges != Edges::All {
            let sure = saturate(15.0 * depths.x.abs() - 0.75);
            sum.on_edge += (normal - self.probe.normal) * (mass * kept * (1.0 - sure));
            kept *= sure * f32::from((depths.x > 0.0) == (self.style.edges == Edges::Convex));
        }
        sum.normal += mass * self.probe.normal.lerp(normal, kept);
        sum.mass += mass;
    }

    /// The soft profile: the surface's normals, integrated under the kernel.
    pub fn integrate(&self) -> Sum {
        let mut sum = Sum::default();
        for (entry, piece) in self.pieces() {
            sum.cost += 1;
            let mass = plane_mass(piece.height) * coverage(&piece);
            let normal = self.probe.to_world(piece.shading_normal(piece.centre()));
            sum.mix(entry, mass);
            self.add(&piece, normal, mass, &mut sum);
        }
        // Where parts cross, the buried halves balance the depths and double the mass: that is concave.
        sum.edge.x -= 3.0 * (sum.mass - 1.0).max(0.0) * sum.edge.y;
        sum
    }

    /// Whether the pixel's own normal stands in for a piece's patch, when the bevel is about a pixel wide.
    fn stands_in(&self, entry: Entry) -> bool {
        let normal = self.probe.to_world(self.piece(entry).normal);
        normal.dot(self.probe.normal).abs() > 0.9 || !self.counts(entry)
    }

    fn add_coarsely(&self, entry: Entry, gain: f32, sum: &mut Sum) {
        let piece = self.piece(entry);
        let mass =
            saturate(1.0 - piece.height.abs() / 0.65) * saturate(gain * coarse_coverage(&piece));
        self.add(&piece, self.probe.to_world(piece.normal), mass, sum);
    }

    /// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
    pub fn integrate_coarsely(&self) -> Sum {
        let mut sum = Sum::default();
        let mut cursor = self.cursor.first_page();
        while sum.cost < 4
            && let Some(entry) = cursor.next()
        {
            sum.cost += 1;
            if self.stands_in(entry) {
                cursor.skip_patch(entry);
            } else {
                self.add_coarsely(entry, 1.0, &mut sum);
            }
        }
        sum
    }

    /// The same well under a pixel: one piece, with a gain for those left out.
    pub fn take_one(&self) -> Sum {
        let mut sum = Sum::default();
        let mut cursor = self.cursor.first_page();
        let first = cursor.next().inspect(|&first| cursor.skip_patch(first));
        if let (Some(first), Some(second)) = (first, cursor.next()) {
            sum.cost = 1;
            if let Some(entry) = [first, second]
                .into_iter()
                .find(|&entry| !self.stands_in(entry))
            {
                self.add_coarsely(entry, 1.25, &mut sum);
            }
        }
        sum
    }

    /// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
    pub fn sum_nearest(&self, footprint: f32) -> Sum {
        let (mut sum, mut closed) = (Sum::default(), Sum::default());
        let mut best = f32::MAX;
        for (entry, piece) in self.pieces() {
            sum.cost += 1;
            if entry.patch() != sum.patch {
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
            sum.mix(entry, mass);
            self.add(&piece, normal, mass, &mut sum);
        }
        // Where parts cross the depths balance: that is concave.
        sum.edge.x -= sum.edge.y;
        sum
    }
}
