//! The editable triangle mesh that the chamfer is cut in.

use alloc::vec::Vec;
use glam::Vec3A;

pub(super) use crate::analysis::NONE;

/// A shell of this many triangles stays in the cache.
const CACHED_TRIANGLES: usize = 1 << 15;

/// A triangle's corner, and the side that leaves it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub node: u32,
    /// The same edge in the neighbouring triangle.
    pub twin: u32,
    /// The input corner whose attributes apply here.
    pub origin: u32,
}

/// What a triangle is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    /// What is left of the input.
    Surface,
    /// An edge's narrow face, or a filled corner.
    Bevel,
    Removed,
}

/// What a node may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Inside a smooth patch: gives way to the rim.
    Inner,
    /// An inner node that the rim has already pushed along.
    Pushed,
    /// Between a patch and the bevel.
    Rim,
    /// Holds the mesh's outline or a crease's end, so it is never removed.
    Anchor,
}

/// A vertex that moves in a straight line as time runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The input point. Motion is kept apart from it, to stay precise far from the origin.
    pub home: Vec3A,
    pub offset: Vec3A,
    pub velocity: Vec3A,
    pub normal: Vec3A,
    /// One of its corners, or `NONE` once it is merged away.
    pub corner: u32,
    /// The node it was merged into.
    pub heir: u32,
    pub role: Role,
}

impl Node {
    #[inline]
    pub fn shift(&self, time: f32) -> Vec3A {
        self.offset + self.velocity * time
    }

    #[inline]
    pub fn position(&self, time: f32) -> Vec3A {
        self.home + self.shift(time)
    }

    /// The vector from this node to `other`.
    #[inline]
    pub fn to(&self, other: &Node, time: f32) -> Vec3A {
        (other.home - self.home) + (other.shift(time) - self.shift(time))
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.velocity != Vec3A::ZERO
    }

    /// Whether it is an anchor that stays put. Another node may then be in the same place for good.
    #[inline]
    pub fn is_held(&self) -> bool {
        self.role == Role::Anchor && !self.is_moving()
    }

    /// Changes course at `time`, without a jump.
    pub fn steer(&mut self, velocity: Vec3A, time: f32) {
        self.offset = self.shift(time) - velocity * time;
        self.velocity = velocity;
    }
}

#[inline]
pub(super) fn next(corner: u32) -> u32 {
    crate::analysis::next(corner as usize) as u32
}

#[inline]
pub(super) fn previous(corner: u32) -> u32 {
    crate::analysis::previous(corner as usize) as u32
}

/// Clears a buffer and makes room in it. Growing it by steps costs copies and page faults.
pub(super) fn empty<T>(buffer: &mut Vec<T>, room: usize) {
    buffer.clear();
    buffer.reserve(room);
}

/// About the size of a chamfer.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub triangles: usize,
    pub nodes: usize,
}

impl Room {
    pub fn new(triangles: usize, points: usize, creases: usize) -> Self {
        // A crease adds two triangles and its share of two corners.
        Self {
            triangles: triangles + 3 * creases,
            nodes: points + 3 * creases / 2,
        }
    }
}

/// Consistently wound triangles. Triangle `t` owns corners `3t` to `3t + 2`.
#[derive(Debug, Default)]
pub(super) struct Shell {
    pub corners: Vec<Corner>,
    pub faces: Vec<Face>,
    pub nodes: Vec<Node>,
}

impl Shell {
    /// Empties it, and makes room.
    pub fn clear(&mut self, room: Room) {
        empty(&mut self.corners, 3 * room.triangles);
        empty(&mut self.faces, room.triangles);
        empty(&mut self.nodes, room.nodes);
    }

    #[inline]
    pub fn corner(&self, corner: u32) -> Corner {
        self.corners[corner as usize]
    }

    #[inline]
    pub fn twin(&self, side: u32) -> u32 {
        self.corner(side).twin
    }

    #[inline]
    pub fn face(&self, corner: u32) -> Face {
        self.faces[corner as usize / 3]
    }

    #[inline]
    pub fn node_id(&self, corner: u32) -> u32 {
        self.corner(corner).node
    }

    #[inline]
    pub fn node(&self, corner: u32) -> &Node {
        &self.nodes[self.node_id(corner) as usize]
    }

    /// The nodes of a triangle, starting at `corner`.
    #[inline(always)]
    pub fn triangle(&self, corner: u32) -> [&Node; 3] {
        [
            self.node(corner),
            self.node(next(corner)),
            self.node(previous(corner)),
        ]
    }

    /// The vector along a side.
    #[inline]
    pub fn along(&self, side: u32, time: f32) -> Vec3A {
        self.node(side).to(self.node(next(side)), time)
    }

    /// Whether a side has the surface on its own hand and the bevel on the other.
    #[inline]
    pub fn is_rim(&self, side: u32) -> bool {
        let twin = self.twin(side);
        self.face(side) == Face::Surface && twin != NONE && self.face(twin) == Face::Bevel
    }

    /// Adds a triangle with no neighbours, from pairs of node and origin. Returns its first corner.
    #[inline]
    pub fn add(&mut self, face: Face, corners: [(u32, u32); 3]) -> u32 {
        let first = self.corners.len() as u32;
        self.faces.push(face);
        let corner = |(node, origin)| Corner {
            node,
            twin: NONE,
            origin,
        };
        let [a, b, c] = corners;
        self.corners
            .extend_from_slice(&[corner(a), corner(b), corner(c)]);
        first
    }

    /// Makes two sides twins. Either may be `NONE`.
    #[inline]
    pub fn link(&mut self, a: u32, b: u32) {
        if let Some(corner) = self.corners.get_mut(a as usize) {
            corner.twin = b;
        }
        if let Some(corner) = self.corners.get_mut(b as usize) {
            corner.twin = a;
        }
    }

    /// Removes a triangle by closing `side`, which joins its other two neighbours.
    pub fn close(&mut self, side: u32) {
        self.link(self.twin(next(side)), self.twin(previous(side)));
        self.faces[side as usize / 3] = Face::Removed;
    }

    /// Cuts a triangle in two at `node` on `side`. The side keeps the first half, and the second
    /// is returned. The caller links both halves.
    pub fn split(&mut self, side: u32, node: u32, origin: u32) -> u32 {
        let (end, apex) = (self.corner(next(side)), self.corner(previous(side)));
        let corners = [
            (node, origin),
            (end.node, end.origin),
            (apex.node, apex.origin),
        ];
        let half = self.add(self.face(side), corners);
        self.corners[next(side) as usize] = Corner {
            node,
            twin: NONE,
            origin,
        };
        self.nodes[end.node as usize].corner = half + 1;
        self.link(half + 1, end.twin);
        self.link(half + 2, next(side));
        half
    }

    /// Reads what editing a triangle will need. In a loop these cache misses overlap, where an
    /// edit would wait for each in turn.
    #[inline]
    pub fn fetch(&self, triangle: u32) {
        if self.faces.len() <= CACHED_TRIANGLES {
            return;
        }
        let triangles = self.corners.as_chunks::<3>().0;
        let mut sum = 0;
        for near in &triangles[triangle as usize] {
            for far in triangles.get(near.twin as usize / 3).into_iter().flatten() {
                let node = &self.nodes[far.node as usize];
                sum ^= node.corner ^ node.home.x.to_bits();
                sum ^= self
                    .corners
                    .get(far.twin as usize)
                    .map_or(0, |beyond| beyond.node);
            }
        }
        core::hint::black_box(sum);
    }

    /// The corners round a node, starting from one of them.
    #[inline]
    pub fn fan(&self, start: u32) -> Fan<'_> {
        Fan {
            shell: self,
            start,
            corner: start,
            backwards: false,
        }
    }

    /// The node that stands for `node` after every merge. Shortens the way for the next call.
    pub fn survivor(&mut self, mut node: u32) -> &Node {
        let mut survivor = node;
        while self.nodes[survivor as usize].heir != NONE {
            survivor = self.nodes[survivor as usize].heir;
        }
        while node != survivor {
            node = core::mem::replace(&mut self.nodes[node as usize].heir, survivor);
        }
        &self.nodes[survivor as usize]
    }
}

/// Walks one way round a node and, if it meets a border, the other way from the start.
pub(super) struct Fan<'a> {
    shell: &'a Shell,
    start: u32,
    corner: u32,
    backwards: bool,
}

impl Iterator for Fan<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let corner = self.corner;
        if corner == NONE {
            return None;
        }
        let mut from = corner;
        if !self.backwards {
            let onward = self.shell.twin(previous(corner));
            if onward != NONE {
                self.corner = if onward == self.start { NONE } else { onward };
                return Some(corner);
            }
            self.backwards = true;
            from = self.start;
        }
        let twin = self.shell.twin(from);
        self.corner = if twin == NONE { NONE } else { next(twin) };
        Some(corner)
    }
}
