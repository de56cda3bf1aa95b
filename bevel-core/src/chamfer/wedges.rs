//! Splits nodes along seams. A wedge is a node as one side of a seam sees it, and becomes a vertex.

use super::shell::{Face, NONE, Shell};
use super::source::Seams;
use crate::math::refill;
use alloc::vec::Vec;

/// How many of a node's wedges are searched for a match. The tip of a cone can have one for each
/// triangle, and a miss only repeats a vertex.
const SEARCH: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Wedge {
    origin: u32,
    /// The node's next wedge. After the first, they run from newest to oldest.
    next: u32,
}

/// Each node's first wedge, which is on the surface and has the node's number; then the others.
#[derive(Debug, Default)]
pub(super) struct Wedges(Vec<Wedge>);

impl Wedges {
    pub fn reset(&mut self, shell: &Shell) {
        let unused = Wedge {
            origin: NONE,
            next: NONE,
        };
        refill(&mut self.0, shell.nodes.len(), unused);
        let triangles = shell.corners.as_chunks::<3>().0.iter().zip(&shell.faces);
        // Backwards, so that a node's first corner has the last word.
        for (corners, _) in triangles.rev().filter(|&(_, &face)| face == Face::Surface) {
            for corner in corners {
                self.0[corner.node as usize].origin = corner.origin;
            }
        }
    }

    /// The input corner whose attributes a wedge has.
    pub fn origin(&self, wedge: u32) -> u32 {
        self.0[wedge as usize].origin
    }

    /// Finds or adds the wedge of a node that has the attributes of `origin`.
    #[inline]
    pub fn find(&mut self, seams: Seams, node: u32, origin: u32) -> u32 {
        let (wedges, mut at) = (&mut self.0, node);
        if wedges[at as usize].origin == NONE {
            wedges[at as usize].origin = origin;
        }
        for _ in 0..SEARCH {
            let Some(wedge) = wedges.get(at as usize) else {
                break;
            };
            if seams.agree(wedge.origin, origin) {
                return at;
            }
            at = wedge.next;
        }
        let added = wedges.len() as u32;
        let next = core::mem::replace(&mut wedges[node as usize].next, added);
        wedges.push(Wedge { origin, next });
        added
    }
}
