//! How much of the creases was cut, and how wide.

use super::load::Marks;
use super::motion::Scale;
use super::open::Strip;
use super::shell::{Face, Node, Shell};

/// A crease counts as cut once a corner of its face has moved this share of the width.
const VISIBLE: f32 = 0.05;

/// What a chamfer achieved. Lengths are in the mesh's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChamferReport {
    /// Sharp edges in the input.
    pub creases: usize,
    /// Those that stay sharp, or get under a twentieth of the width.
    pub uncut_creases: usize,
    /// The length of all sharp edges.
    pub crease_length: f32,
    /// The length of those that were cut.
    pub cut_length: f32,
    /// How far the chamfer reaches into the faces, averaged along all sharp edges: at most half the radius.
    pub mean_width: f32,
}

/// Sums over the shells cut so far, in the working unit.
#[derive(Default)]
pub(super) struct Tally {
    creases: usize,
    uncut_creases: usize,
    length: f64,
    cut_length: f64,
    swept_area: f64,
}

impl Tally {
    pub fn add(&mut self, shell: &mut Shell, strips: &[Strip], marks: &Marks, scale: Scale) {
        let (refused, refused_length) = marks.refused;
        self.creases += strips.len() + refused;
        self.uncut_creases += refused;
        self.length += f64::from(refused_length / scale.unit);
        let mut moved = |&node: &u32| {
            let shift = shell.survivor(node).shift(1.0);
            shift.length_squared() > (VISIBLE * scale.width) * (VISIBLE * scale.width)
        };
        for strip in strips {
            self.length += f64::from(strip.length);
            if strip.nodes.iter().any(&mut moved) {
                self.cut_length += f64::from(strip.length);
            } else {
                self.uncut_creases += 1;
            }
        }
        self.swept_area += swept_area(shell, scale);
    }

    pub fn report(&self, scale: Scale) -> ChamferReport {
        let mean_width = if self.length > 0.0 {
            (self.swept_area / (2.0 * self.length)) as f32
        } else {
            0.0
        };
        ChamferReport {
            creases: self.creases,
            uncut_creases: self.uncut_creases,
            crease_length: self.length as f32 * scale.unit,
            cut_length: self.cut_length as f32 * scale.unit,
            mean_width: mean_width.min(scale.width) * scale.unit,
        }
    }
}

/// The area that the rims have moved over.
fn swept_area(shell: &Shell, scale: Scale) -> f64 {
    let mut swept = 0.0;
    for (triangle, _) in (0..)
        .zip(&shell.faces)
        .filter(|&(_, &face)| face == Face::Surface)
    {
        for k in 0..3 {
            let (side, end) = (3 * triangle + k, 3 * triangle + (k + 1) % 3);
            if shell.is_rim(side) {
                swept += f64::from(swept_by(shell.node(side), shell.node(end), scale));
            }
        }
    }
    swept
}

/// The length of the crease that a rim side came from, times the side's mean distance from it.
#[inline]
fn swept_by(start: &Node, end: &Node, scale: Scale) -> f32 {
    let crease = end.home - start.home;
    let full = crease.length() * scale.width;
    let beside = |node: &Node| crease.cross(node.shift(1.0)).length().min(full);
    0.5 * (beside(start) + beside(end))
}
