//! Groups the nodes that can share one version of a mesh. The radius is a length in the world, so
//! nodes that scale a mesh differently need different data.

use std::collections::BTreeMap;

use glam::Mat3;

use crate::model::Model;
use crate::prepare::{Scale, placements};

/// The most versions of one mesh. Past it, nodes share more loosely.
const MOST_VERSIONS: usize = 64;

/// Nodes of the file that share a version, and how they scale it.
pub(super) struct Group {
    pub nodes: Vec<usize>,
    pub scale: Scale,
}

/// For each object, its nodes in the file and their scales, smallest first.
pub(super) fn by_node(
    model: &Model,
    file_node: impl Fn(usize) -> Option<usize>,
) -> Vec<Vec<Group>> {
    let nodes = |placements: Vec<(usize, Mat3)>| {
        let mut matrices = BTreeMap::<_, Vec<_>>::new();
        for (instance, matrix) in placements {
            matrices
                .entry(file_node(instance))
                .or_default()
                .push(matrix);
        }
        let group = |(node, matrices): (Option<usize>, Vec<Mat3>)| Group {
            nodes: node.into_iter().collect(),
            scale: Scale::of(&matrices),
        };
        let mut nodes: Vec<_> = matrices.into_iter().map(group).collect();
        nodes.sort_by(|a, b| a.scale.smallest.total_cmp(&b.scale.smallest));
        nodes
    };
    placements(model).into_iter().map(nodes).collect()
}

/// Merges nodes whose scales are within a `ratio` of each other. There is always one group.
pub(super) fn merge(
    nodes: &[Group],
    mut ratio: f32,
    measure: fn(&Scale, &Scale) -> f32,
) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut remaining = nodes.iter();
    while let Some(node) = remaining.next() {
        let apart = |group: &Group| measure(&group.scale, &node.scale) > ratio;
        match groups.iter().position(|group| !apart(group)) {
            Some(at) => groups[at].nodes.extend(&node.nodes),
            None if groups.len() < MOST_VERSIONS => groups.push(Group {
                nodes: node.nodes.clone(),
                scale: node.scale,
            }),
            None => (groups, remaining, ratio) = (Vec::new(), nodes.iter(), ratio * ratio),
        }
    }
    if groups.is_empty() {
        groups.push(Group {
            nodes: Vec::new(),
            scale: Scale::of(&[]),
        });
    }
    groups
}

/// How many times further a field built for `first` reaches on `other`.
pub(super) fn reach_ratio(first: &Scale, other: &Scale) -> f32 {
    other.smallest / first.smallest
}

/// The most that a chamfer cut for `first` is too wide or narrow on `other`, as a factor.
pub(super) fn width_ratio(first: &Scale, other: &Scale) -> f32 {
    let relative = (other.typical.as_dmat3() * first.typical.as_dmat3().inverse()).as_mat3();
    1.0 / Scale::of(&[relative])
        .smallest
        .min(Scale::of(&[relative.inverse()]).smallest)
}
