//! Opens the shell along its creases, and fills the gaps with faces that have no width yet.

use super::load::Marks;
use super::motion::{Scale, inward, mitre, slide};
use super::shell::{Face, NONE, Node, Role, Shell, empty, next, previous};
use super::source::Seams;
use crate::Analysis;
use crate::math::{Sets, refill};
use alloc::vec::Vec;
use glam::Vec3A;

/// A crease's face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub nodes: [u32; 4],
    pub length: f32,
}

#[derive(Debug, Default)]
pub(super) struct Opening {
    pub strips: Vec<Strip>,
    /// For each rim node, the end of the strip that leads to the next node round the same point.
    gaps: Vec<u32>,
    /// The first node round each point on a border.
    heads: Vec<u32>,
    /// Smooth patches. A bevel face is painted like the first of those it touches, so that a whole
    /// edge loop gets one material.
    patches: Sets,
    /// Without attributes to carry, each triangle counts as a patch.
    painted: bool,
}

impl Opening {
    pub fn open(
        &mut self,
        analysis: &Analysis,
        marks: &Marks,
        seams: Seams,
        scale: Scale,
        shell: &mut Shell,
    ) {
        self.heads.clear();
        Sectors {
            analysis,
            marks,
            scale,
            shell,
        }
        .add_nodes(&mut self.heads);
        self.find_patches(shell, marks, seams);
        empty(&mut self.strips, marks.creases);
        refill(&mut self.gaps, shell.nodes.len(), NONE);
        for side in 0..marks.sharp.len() as u32 {
            let twin = shell.twin(side);
            if marks.sharp[side as usize] && shell.face(twin) == Face::Surface {
                let first = self.patch(side) <= self.patch(twin);
                self.add_strip(shell, if first { side } else { twin });
            }
        }
        for index in 0..self.heads.len() {
            self.fill_corner(shell, self.heads[index]);
        }
        for node in 0..self.gaps.len() as u32 {
            self.fill_corner(shell, node);
        }
    }

    fn find_patches(&mut self, shell: &Shell, marks: &Marks, seams: Seams) {
        self.painted = seams.given();
        if self.painted {
            self.patches.reset(shell.faces.len());
            for (side, corner) in shell.corners.iter().enumerate() {
                if corner.twin < side as u32 && !marks.sharp[side] {
                    self.patches.join(side as u32 / 3, corner.twin / 3);
                }
            }
        }
    }

    fn patch(&mut self, corner: u32) -> u32 {
        if self.painted {
            self.patches.root(corner / 3)
        } else {
            corner / 3
        }
    }

    /// Puts two triangles between `side` and its twin, painted like the face of `side`.
    fn add_strip(&mut self, shell: &mut Shell, side: u32) {
        let twin = shell.twin(side);
        let (start, end) = (shell.corner(side), shell.corner(next(side)));
        let (far_start, far_end) = (shell.node_id(next(twin)), shell.node_id(twin));
        let near_end = (end.node, end.origin);
        let far = [(far_start, start.origin), (far_end, end.origin)];
        let length = shell.along(side, 0.0).length();
        self.strips.push(Strip {
            nodes: [start.node, end.node, far_start, far_end],
            length,
        });

        let a = shell.add(Face::Bevel, [near_end, (start.node, start.origin), far[0]]);
        let b = shell.add(Face::Bevel, [far[0], far[1], near_end]);
        shell.link(a, side);
        shell.link(b, twin);
        shell.link(a + 2, b + 2);
        self.gaps[start.node as usize] = a + 1;
        self.gaps[far_end as usize] = b + 1;
    }

    /// Closes the hole that the strips leave round one point, with a fan from the node `first`.
    fn fill_corner(&mut self, shell: &mut Shell, first: u32) {
        let mut spoke = self.gaps[first as usize];
        if spoke == NONE {
            return;
        }
        let mut node = shell.node_id(next(spoke));
        let origin = self.corner_origin(shell, first);
        self.gaps[first as usize] = NONE;
        if node == first {
            // The crease ends here, and its face comes to a point.
            return shell.close(spoke);
        }
        while self.gaps[node as usize] != NONE {
            let gap = core::mem::replace(&mut self.gaps[node as usize], NONE);
            let onward = shell.node_id(next(gap));
            if onward == first {
                return shell.link(spoke, gap);
            }
            let added = shell.add(
                Face::Bevel,
                [first, onward, node].map(|node| (node, origin)),
            );
            shell.link(added + 1, gap);
            shell.link(added + 2, spoke);
            (spoke, node) = (added, onward);
        }
    }

    fn corner_origin(&mut self, shell: &Shell, first: u32) -> u32 {
        let mut best = shell.nodes[first as usize].corner;
        let mut node = first;
        while self.gaps[node as usize] != NONE {
            node = shell.node_id(next(self.gaps[node as usize]));
            if node == first {
                break;
            }
            let corner = shell.nodes[node as usize].corner;
            if self.patch(corner) < self.patch(best) {
                best = corner;
            }
        }
        shell.corner(best).origin
    }
}

/// Gives each point a node for every smooth sector round it.
struct Sectors<'a> {
    analysis: &'a Analysis,
    marks: &'a Marks,
    scale: Scale,
    shell: &'a mut Shell,
}

impl Sectors<'_> {
    fn add_nodes(&mut self, heads: &mut Vec<u32>) {
        let corners = 0..self.shell.corners.len() as u32;
        for corner in corners.clone() {
            if self.bounds_sector(corner) && self.shell.face(corner) == Face::Surface {
                let last = self.add_node(corner);
                self.aim(corner, last);
                if self.shell.twin(last) == NONE {
                    heads.push(self.shell.node_id(corner));
                }
            }
        }
        for corner in corners {
            if self.shell.node_id(corner) == NONE && self.shell.face(corner) == Face::Surface {
                self.add_node(corner);
            }
        }
    }

    fn bounds_sector(&self, side: u32) -> bool {
        self.marks.sharp[side as usize] || self.shell.twin(side) == NONE
    }

    fn home(&self, corner: u32) -> Vec3A {
        let point = self.marks.points[corner as usize];
        Vec3A::from(self.analysis.points[point as usize])
    }

    /// Adds the node of the sector that starts at `first`. Returns the side that ends the sector.
    fn add_node(&mut self, first: u32) -> u32 {
        let (origin, point) = (
            self.shell.corner(first).origin as usize,
            self.marks.points[first as usize],
        );
        let normal: Vec3A = if self.analysis.point(origin) == point {
            self.analysis.normals[origin].into()
        } else {
            self.analysis.normal_along(origin, self.home(first))
        };
        let normal: Vec3A = normal * self.analysis.outward(origin / 3);
        let node = self.shell.nodes.len() as u32;
        self.shell.nodes.push(Node {
            home: self.home(first) * self.scale.unit.recip(),
            offset: Vec3A::ZERO,
            velocity: Vec3A::ZERO,
            normal,
            corner: first,
            heir: NONE,
            role: if self.marks.pinned[point as usize] {
                Role::Anchor
            } else {
                Role::Inner
            },
        });
        let (mut corner, mut agreement) = (first, 0.0);
        loop {
            self.shell.corners[corner as usize].node = node;
            let origin = self.shell.corner(corner).origin as usize;
            agreement += normal.dot(self.analysis.normals[origin].into())
                * self.analysis.outward(origin / 3);
            let side = previous(corner);
            corner = self.shell.twin(side);
            if self.bounds_sector(side) || corner == first {
                // A face folded under a smooth surface has its normals turned over. The others decide.
                self.shell.nodes[node as usize].normal = normal * 1f32.copysign(agreement);
                return side;
            }
        }
    }

    #[inline]
    fn along(&self, side: u32) -> Vec3A {
        (self.home(next(side)) - self.home(side)) * self.scale.unit.recip()
    }

    #[inline]
    fn normal(&self, side: u32) -> Vec3A {
        let triangle = self.shell.corner(side).origin as usize / 3;
        Vec3A::from(self.analysis.face_normals[triangle]) * self.analysis.outward(triangle)
    }

    /// Sets the course of the node between the sides that leave and enter it.
    fn aim(&mut self, leaving: u32, entering: u32) {
        let sharp = [leaving, entering].map(|side| self.marks.sharp[side as usize]);
        let normals = [self.normal(leaving), self.normal(entering)];
        let sides = [self.along(leaving), self.along(entering)];
        let inwards = [inward(normals[0], sides[0]), inward(normals[1], sides[1])];
        let crease_ends = self.shell.twin(leaving) == entering;
        let (course, role) = match sharp {
            _ if crease_ends || self.shell.node(leaving).role == Role::Anchor => {
                (Vec3A::ZERO, Role::Anchor)
            }
            [true, true] => (mitre(inwards, normals), Role::Rim),
            [true, false] => (slide(inwards[0], -sides[1]), Role::Anchor),
            [false, true] => (slide(inwards[1], sides[0]), Role::Anchor),
            [false, false] => (Vec3A::ZERO, Role::Anchor),
        };
        let node = self.shell.node_id(leaving) as usize;
        self.shell.nodes[node].velocity = course * self.scale.width;
        self.shell.nodes[node].role = role;
    }
}
