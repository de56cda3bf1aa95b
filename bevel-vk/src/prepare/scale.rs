//! How instances scale their objects, which turns a radius in the world into one in the object.

use glam::{Mat3, Vec3};

use crate::model::{Model, Pose, mean_stretch, smallest_stretch};

/// Instances within this ratio of each other share one copy of an object.
pub(crate) const SHARED_RATIO: f32 = 1.5;
const MAX_COPIES: f32 = 8.0;

/// How an object's instances scale it, at rest. A skinned instance counts its joints' scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The least that any instance stretches any direction.
    pub smallest: f32,
    /// From object to world: the instances' own if they all stretch it alike, otherwise their mean uniform scale.
    pub typical: Mat3,
}

impl Scale {
    pub(crate) fn of(matrices: &[Mat3]) -> Self {
        let smallest = matrices.iter().map(smallest_stretch).reduce(f32::min);
        let first = matrices.first().copied().unwrap_or(Mat3::IDENTITY);
        let metric = |matrix: &Mat3| matrix.transpose() * *matrix;
        let tolerance = 1e-3 * smallest_stretch(&first).powi(2);
        let alike = |matrix: &Mat3| metric(matrix).abs_diff_eq(metric(&first), tolerance);
        let typical = if matrices.iter().all(alike) {
            first
        } else {
            let logs = matrices.iter().map(|matrix| mean_stretch(matrix).ln());
            let mean = (logs.sum::<f32>() / matrices.len() as f32).exp();
            Mat3::from_diagonal(Vec3::splat(mean))
        };
        Self {
            smallest: smallest.unwrap_or(1.0),
            typical,
        }
    }

    /// One number for [`typical`](Self::typical).
    pub fn mean(&self) -> f32 {
        mean_stretch(&self.typical)
    }
}

/// For each object, its instances and their matrices. One scaled to nothing, as animators hide
/// things, says nothing of the object's size and is left out.
pub(crate) fn placements(model: &Model) -> Vec<Vec<(usize, Mat3)>> {
    let pose = Pose::rest(model);
    let mut placements = vec![Vec::new(); model.objects.len()];
    for (index, instance) in model.instances.iter().enumerate() {
        let matrix = Mat3::from_mat4(pose.typical_matrix(model, index));
        if smallest_stretch(&matrix).is_normal() && mean_stretch(&matrix).is_normal() {
            placements[instance.object].push((index, matrix));
        }
    }
    placements
}

/// Each object's scale.
pub(super) fn scales(model: &Model) -> Vec<Scale> {
    let scale = |placements: Vec<(usize, Mat3)>| {
        let matrices: Vec<_> = placements.into_iter().map(|(_, matrix)| matrix).collect();
        Scale::of(&matrices)
    };
    placements(model).into_iter().map(scale).collect()
}

/// Gives instances of very different sizes their own copies of an object, and returns the object
/// that each copy was made from.
///
/// Data built for a tiny instance would reach much too far on a large one: a field would be slow
/// and simplified there, and a chamfer too wide.
pub(super) fn split_by_scale(model: &mut Model) -> Vec<usize> {
    let mut originals = Vec::new();
    for (object, placements) in placements(model).iter().enumerate() {
        let sized = |&(index, matrix): &(usize, Mat3)| (index, smallest_stretch(&matrix));
        let mut sizes: Vec<_> = placements.iter().map(sized).collect();
        sizes.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (Some(&(_, mut least)), Some(&(_, most))) = (sizes.first(), sizes.last()) else {
            continue;
        };
        let ratio = (most / least).powf(1.0 / MAX_COPIES).max(SHARED_RATIO);
        let mut copy = object;
        for (instance, size) in sizes {
            if size > least * ratio {
                (least, copy) = (size, model.objects.len());
                model.objects.push(model.objects[object].clone());
                originals.push(object);
            }
            model.instances[instance].object = copy;
        }
    }
    originals
}
