//! The kernel (1 - r)^3, integrated over a trapezoid. docs/field.md derives the formulas.

use super::piece::SeenPiece;
use crate::field::layout::REACH_ALONG;

pub(super) fn saturate(x: f32) -> f32 {
    x.clamp(0.0, 1.0)
}

/// The kernel's mean over an interval.
pub(super) fn mean_over(from: f32, to: f32) -> f32 {
    let mean = 0.4 * (saturate(1.25 * from + 0.5) + saturate(1.25 * to + 0.5)) - 0.4;
    mean.max(from).min(to)
}

/// Its mass on a whole plane at this height, lowered to reach zero at `REACH_OFF`.
pub(super) fn plane_mass(height: f32) -> f32 {
    let q = saturate(1.0 - height.abs());
    saturate((q * q) * (q * q) * (5.0338 - 4.027 * q) - 0.0068)
}

/// 1 on a line, and 0 from where the kernel no longer reaches it.
fn closeness(offset: f32) -> f32 {
    saturate(1.0 - offset.abs() / REACH_ALONG)
}

/// A line's balance: the share of a plane's mass that lies before it, less the share after it.
fn balance(offset: f32) -> f32 {
    let q = closeness(offset);
    (1.0 - q * q).copysign(offset)
}

/// Twice the balance of a lower or upper side, counting only the mass between the upright ones.
fn balance_between(piece: &SeenPiece, y: f32, slope: f32) -> f32 {
    let uprights = [piece.left, piece.right];
    let product = |offset: f32| balance(offset) * (balance(piece.right) - balance(piece.left));
    if slope.abs() <= 0.005 || y.abs() >= REACH_ALONG * (1.0 + slope.abs()) {
        return product(y);
    }
    let cosine = 1.0 / libm::sqrtf(1.0 + slope * slope);
    let (sine, offset) = (slope.abs() * cosine, y * cosine);
    let hump = |offset: f32| closeness(offset) * (2.0 - closeness(offset));

    // Parallel sides would give the gaps, and square ones the product. The small term is for far corners.
    let [left, right] = uprights.map(|x| {
        let gap = (balance(x) + slope.signum() * balance(offset)).abs();
        let width = 1.847 * cosine * hump(offset) * hump(x) + 1e-9;
        let within = saturate(1.0 - gap / width);
        gap + width * within * within * within / 3.0
    });
    let lean = sine * (1.791 - sine * (0.582 + 0.209 * sine));
    product(offset) * (1.0 - lean) + slope.signum() * (right - left) * lean
}

/// The share of the plane's mass on the piece. Sides between two pieces cancel.
pub(super) fn coverage(piece: &SeenPiece) -> f32 {
    let y = piece.span(0.0);
    0.25 * (balance_between(piece, y.y, piece.upper.y) - balance_between(piece, y.x, piece.lower.y))
}

/// The same under a box kernel: enough for a bevel about a pixel wide.
pub(super) fn coarse_coverage(piece: &SeenPiece) -> f32 {
    let [left, right] = [piece.left, piece.right].map(|x| saturate(x + 0.5));
    let span = piece.span(0.5 * (left + right) - 0.5) + 0.5;
    (right - left) * (saturate(span.y) - saturate(span.x))
}
