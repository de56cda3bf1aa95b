//! How much a transform stretches lengths.

use glam::{DMat3, Mat3};

/// The uniform scale that changes volumes as much.
pub fn mean_stretch(matrix: &Mat3) -> f32 {
    matrix.as_dmat3().determinant().abs().cbrt() as f32
}

/// The least singular value, from the closed form for a symmetric matrix's eigenvalues.
pub fn smallest_stretch(matrix: &Mat3) -> f32 {
    let metric = matrix.as_dmat3().transpose() * matrix.as_dmat3();
    let mean = metric.diagonal().element_sum() / 3.0;
    let deviation = metric - DMat3::IDENTITY * mean;
    let spread = ((deviation * deviation).diagonal().element_sum() / 6.0).sqrt();
    if spread <= 1e-9 * mean {
        return mean.sqrt() as f32;
    }
    let angle = ((deviation / spread).determinant() / 2.0)
        .clamp(-1.0, 1.0)
        .acos()
        / 3.0;
    let least = mean + 2.0 * spread * (angle + std::f64::consts::TAU / 3.0).cos();
    least.max(0.0).sqrt() as f32
}
