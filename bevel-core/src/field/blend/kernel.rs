//! The kernel (1 - r)^3, integrated over a trapezoid. docs/field.md derives the formulas.

use super::piece::SeenPiece;
use crate::field::layout::{OPEN_LEFT, OPEN_RIGHT, REACH_ALONG};
use glam::Vec2;

pub(super) fn saturate(x: f32) -> f32 {
    x.clamp(0.0, 1.0)
}

/// The kernel's mean over an interval.
pub(super) fn mean_over(from: f32, to: f32) -> f32 {
    let [from, to] = [from, to].map(|end| end.clamp(-REACH_ALONG, REACH_ALONG));
    let share = (to - from) * (0.5 / REACH_ALONG);
    0.5 * (from + to) * (1.0 - share * share * (3.0 - 2.0 * share))
}

/// Its mass on a whole plane at this height, lowered to reach zero at `REACH_OFF`.
pub(super) fn plane_mass(height: f32) -> f32 {
    let q = saturate(1.0 - height.abs());
    saturate((q * q) * (q * q) * (5.0338 - 4.027 * q) - 0.0068)
}

/// How much of the mass beyond a line is within the angle from its nearest point to `along`.
fn sweep(depth: f32, along: f32) -> f32 {
    let q = saturate(1.0 - along.abs() / REACH_ALONG);
    // The small term keeps a foot exactly on a corner from dividing by zero.
    let turn = along / (along.abs() + depth * q * q + 1e-20);
    let size = turn.abs();
    turn * (0.3319 + size * (0.1095 + size * (1.2426 + size * (-1.9734 + 0.7894 * size))))
}

struct Side {
    /// The foot's distance inside it.
    offset: f32,
    /// Where it starts and ends along its line.
    ends: Vec2,
}

impl Side {
    fn upright(piece: &SeenPiece, x: f32, inward: f32) -> Self {
        Self {
            offset: -inward * x,
            ends: piece.span(x),
        }
    }

    fn slanted(piece: &SeenPiece, line: Vec2, inward: f32) -> Self {
        let secant_squared = 1.0 + line.y * line.y;
        let start = piece.left + line.y * line.x;
        let end = start + (piece.right - piece.left) * secant_squared;
        let cosine = 1.0 / libm::sqrtf(secant_squared);
        Self {
            offset: inward * (line.y * piece.left - line.x) * cosine,
            ends: Vec2::new(start, end) * cosine,
        }
    }

    /// The share of the plane's mass that it hides from the foot; negative from outside it.
    fn shadow(&self, inside: bool) -> f32 {
        let q = 1.0 - self.offset.abs() / REACH_ALONG;
        if q <= 0.0 {
            return 0.0;
        }
        let depth = self.offset.abs() * q;
        let beyond =
            q * q * q * (0.83 - 0.33 * q) * (sweep(depth, self.ends.y) - sweep(depth, self.ends.x));
        if inside { beyond } else { -beyond }
    }
}

/// The share of the plane's mass on the piece. Sides between two pieces cancel exactly, so the sum
/// does not depend on how the surface was cut up.
pub(super) fn coverage(piece: &SeenPiece) -> f32 {
    let lower = Side::slanted(piece, piece.lower, 1.0);
    let upper = Side::slanted(piece, piece.upper, -1.0);
    let (past_left, before_right) = (piece.left <= 0.0, piece.right > 0.0);
    let (above, below) = (lower.offset >= 0.0, upper.offset > 0.0);
    let mut coverage =
        f32::from(past_left && before_right) * (f32::from(above) + f32::from(below) - 1.0);
    coverage -= lower.shadow(above) + upper.shadow(below);
    if !piece.has(OPEN_LEFT) {
        coverage -= Side::upright(piece, piece.left, 1.0).shadow(past_left);
    }
    if !piece.has(OPEN_RIGHT) {
        coverage -= Side::upright(piece, piece.right, -1.0).shadow(before_right);
    }
    coverage
}

/// The same under a box kernel: enough for a bevel about a pixel wide.
pub(super) fn coarse_coverage(piece: &SeenPiece) -> f32 {
    let [left, right] = [piece.left, piece.right].map(|x| saturate(x + 0.5));
    let span = piece.span(0.5 * (left + right) - 0.5) + 0.5;
    (right - left) * (saturate(span.y) - saturate(span.x))
}
