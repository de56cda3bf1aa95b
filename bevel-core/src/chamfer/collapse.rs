//! Merges the two nodes of a side: a rim side that has shrunk away, or an inner node that the rim has reached.

use super::motion::{Snapshot, inward, mitre};
use super::shell::{Face, NONE, Node, Role, next, previous};
use super::sweep::Sweep;
use crate::math::direction;
use alloc::vec::Vec;
use glam::Vec3A;

/// The longest rim side that may be merged, in widths.
const SHORT: f32 = 0.3;
/// Under this many widths, a rim side is merged whatever its neighbours do.
const TINY: f32 = 0.03;
/// Rims that turn back by more than 120 degrees bound a narrow face, which should not come to a point.
const HAIRPIN_COS: f32 = -0.5;
/// How far removing an inner node may move the surface, in widths.
const TOLERANCE: f32 = 0.35;
/// Within this many widths of an inner node, a rim node stands in for it and takes its normal.
const NEAR: f32 = 2.0;
/// From further away their normals have to agree within 8 degrees.
const SAME_NORMAL_COS: f32 = 0.99;
/// Nodes with more corners than this are left alone, to bound the work.
const LARGEST_FAN: usize = 256;

impl Sweep<'_> {
    /// Merges the ends of a short rim side into one node, which follows the rims on either hand.
    pub fn merge_rim(&mut self, side: u32) -> bool {
        let shell = &*self.shell;
        let side = if shell.face(side) == Face::Bevel {
            shell.twin(side)
        } else {
            side
        };
        if side == NONE || !shell.is_rim(side) {
            return false;
        }
        let [start, end, _] = shell.triangle(side);
        let along = start.to(end, self.now);
        let length = along.length() / self.scale.width;
        if length > SHORT || start.role != Role::Rim || end.role != Role::Rim {
            return false;
        }
        let entering = self.rim_beside(side, previous);
        let leaving = self.rim_beside(side, next);
        let Some((entering, leaving)) = entering.zip(leaving) else {
            return false;
        };
        let [before, after] = [entering, leaving].map(|side| self.inward(side));
        if next(leaving) == entering || (before.dot(after) < HAIRPIN_COS && length > TINY) {
            return false;
        }
        let (start, end) = (*start, *end);
        [0.5, 0.0, 1.0].into_iter().any(|share| {
            let mut merged = if share < 1.0 { start } else { end };
            if share == 0.5 {
                merged.offset += 0.5 * along;
                merged.normal = direction(start.normal + end.normal).unwrap_or(start.normal);
            }
            merged.steer(
                mitre([before, after], [start.normal, end.normal]) * self.scale.width,
                self.now,
            );
            self.collapse(side, merged)
        })
    }

    /// The rim side before or after this one.
    fn rim_beside(&self, side: u32, step: fn(u32) -> u32) -> Option<u32> {
        let shell = &*self.shell;
        let onward = |&side: &u32| {
            Some(shell.twin(side))
                .filter(|&twin| twin != NONE)
                .map(step)
        };
        core::iter::successors(Some(step(side)), onward)
            .take(LARGEST_FAN)
            .find(|&side| shell.is_rim(side))
    }

    /// The direction into the surface from a rim side.
    pub fn inward(&self, side: u32) -> Vec3A {
        let [start, end, _] = self.shell.triangle(side);
        inward(start.normal + end.normal, start.to(end, self.now))
    }

    /// Removes an inner node at either end of `side`, by merging it into the other end.
    pub fn absorb(&mut self, side: u32) -> bool {
        let twin = self.shell.twin(side);
        twin != NONE && (self.absorb_start(side) || self.absorb_start(twin))
    }

    fn absorb_start(&mut self, side: u32) -> bool {
        let [inner, kept, _] = self.shell.triangle(side);
        if !matches!(inner.role, Role::Inner | Role::Pushed) || kept.is_held() {
            return false;
        }
        let mut merged = *kept;
        if inner.normal.dot(kept.normal) < SAME_NORMAL_COS {
            if inner.to(kept, self.now).length() > NEAR * self.scale.width
                || kept.role == Role::Anchor
            {
                return false;
            }
            let course = kept
                .velocity
                .reject_from_normalized(inner.normal)
                .normalize_or_zero();
            merged.steer(course * kept.velocity.length(), self.now);
            merged.normal = inner.normal;
        }
        self.collapse(side, merged)
    }

    /// Replaces both nodes of `side` with `merged`, if what is left is sound.
    pub fn collapse(&mut self, side: u32, merged: Node) -> bool {
        let mut fans = core::mem::take(&mut self.schedule.fans);
        let sound = self.gather(side, &mut fans[0])
            && self.keeps_seams(side, &fans[0])
            && self.stays_sound(&fans[0], &merged)
            && self.gather(self.shell.twin(side), &mut fans[1])
            && self.stays_manifold(side, &fans)
            && self.stays_sound(&fans[1], &merged);
        if sound {
            self.join_nodes(side, merged, &fans);
        }
        self.schedule.fans = fans;
        sound
    }

    /// Lists the corners at the start of `side` that outlive it. False if there are none, or too many.
    fn gather(&self, side: u32, corners: &mut Vec<u32>) -> bool {
        let other = next(self.shell.twin(side));
        corners.clear();
        corners.extend(
            self.shell
                .fan(side)
                .skip(1)
                .filter(|&corner| corner != other)
                .take(LARGEST_FAN),
        );
        (1..LARGEST_FAN).contains(&corners.len())
    }

    /// An inner node on a seam may only move along it.
    fn keeps_seams(&self, side: u32, fan: &[u32]) -> bool {
        self.shell.node(side).role == Role::Rim
            || fan
                .iter()
                .all(|&corner| self.heir_of(side, corner).is_some())
    }

    /// The origin at the end of `side` that continues the attributes of a `corner` at its start.
    fn heir_of(&self, side: u32, corner: u32) -> Option<u32> {
        let twin = self.shell.twin(side);
        let origin = |corner| self.shell.corner(corner).origin;
        let mut pairs = [(side, next(side)), (next(twin), twin)].into_iter();
        pairs
            .find(|&(start, _)| self.seams.agree(origin(start), origin(corner)))
            .map(|(_, end)| origin(end))
    }

    /// The two nodes may have no neighbours in common but the apexes beside their side.
    fn stays_manifold(&self, side: u32, fans: &[Vec<u32>; 2]) -> bool {
        let shell = &*self.shell;
        let apexes = [side, shell.twin(side)].map(|side| shell.node_id(previous(side)));
        let neighbours =
            |&corner: &u32| [next(corner), previous(corner)].map(|at| shell.node_id(at));
        let shared = |corner: &u32| {
            let node = shell.node_id(next(*corner));
            !apexes.contains(&node)
                && fans[1]
                    .iter()
                    .any(|other| neighbours(other).contains(&node))
        };
        let lone = |side: u32| shell.twin(next(side)) == NONE && shell.twin(previous(side)) == NONE;
        apexes[0] != apexes[1]
            && !lone(side)
            && !lone(shell.twin(side))
            && !fans[0].iter().any(shared)
    }

    fn stays_sound(&self, fan: &[u32], merged: &Node) -> bool {
        let shift = self.shell.node(fan[0]).to(merged, self.now);
        if shift == Vec3A::ZERO && self.shell.node(fan[0]).normal == merged.normal {
            return true;
        }
        fan.iter().all(|&corner| {
            let [_, b, c] = self.shell.triangle(corner);
            let after = Snapshot::new([merged, b, c], self.shell.face(corner), self.now);
            after.is_sound(self.scale)
                && after.area().dot(shift).abs()
                    <= TOLERANCE * self.scale.width * after.area().length()
        })
    }

    fn join_nodes(&mut self, side: u32, merged: Node, fans: &[Vec<u32>; 2]) {
        let twin = self.shell.twin(side);
        let (gone, kept) = (self.shell.node_id(side), self.shell.node_id(twin));
        for &corner in &fans[0] {
            if let Some(origin) = self.heir_of(side, corner).filter(|_| self.seams.given()) {
                self.shell.corners[corner as usize].origin = origin;
            }
            self.shell.corners[corner as usize].node = kept;
        }
        for side in [side, twin] {
            let (left, right) = (self.shell.twin(next(side)), self.shell.twin(previous(side)));
            let apex = self.shell.node_id(previous(side));
            self.shell.nodes[apex as usize].corner = if left == NONE { next(right) } else { left };
            self.shell.close(side);
            self.plan(side);
        }
        self.shell.nodes[kept as usize] = Node {
            corner: fans[0][0],
            ..merged
        };
        self.shell.nodes[gone as usize].heir = kept;
        fans.iter().flatten().for_each(|&corner| self.plan(corner));
    }
}
