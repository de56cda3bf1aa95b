//! Keeps a clamp local. A node that stops early would narrow the whole of a long edge, so spare
//! nodes are added to the rim nearby. Those that gain nothing are taken out again.

use super::motion::Snapshot;
use super::shell::{NONE, Node, Role, next, previous};
use super::sweep::Sweep;

/// The distance over which a narrowed chamfer regains its width, in widths.
const RAMP: f32 = 3.0;
/// Shorter rim sides just taper.
const LONG: f32 = 4.0 * RAMP;
/// A node that stops after this time has lost too little to matter.
const LATE: f32 = 0.75;
/// A spare node is kept if it bends the rim by this many widths.
const GAIN: f32 = 0.15;

impl Sweep<'_> {
    /// Adds spare nodes to the long rim sides at a node that has stopped.
    pub fn shield(&mut self, node: u32) {
        if self.now > LATE || self.is_spare(node) {
            return;
        }
        for leaving in [true, false] {
            let Some(side) = self.rim_at(node, leaving) else {
                continue;
            };
            let length = self.length(side);
            if length > LONG {
                self.split_rim(side, if leaving { RAMP } else { length - RAMP });
            }
        }
    }

    /// Adds spare nodes to a long rim side where its middle is about to meet the triangle's apex.
    pub fn dent(&mut self, side: u32) -> bool {
        if self.now > LATE
            || !self.shell.is_rim(side)
            || self.is_spare(self.shell.node_id(previous(side)))
        {
            return false;
        }
        let ([start, end, apex], length) = (self.shell.triangle(side), self.length(side));
        let direction = start.to(end, self.now).normalize_or_zero();
        let foot = start.to(apex, self.now).dot(direction) / self.scale.width;
        let has_room = |at: f32| at > RAMP && length - at > RAMP;
        if length <= LONG || !has_room(foot) || !(start.is_moving() || end.is_moving()) {
            return false;
        }
        // From the far end, since `side` keeps the first part.
        let mut dented = false;
        for at in [foot + RAMP, foot, foot - RAMP] {
            dented |= has_room(at) && self.split_rim(side, at);
        }
        dented
    }

    /// Removes the spare nodes that have ended up in line with their neighbours.
    pub fn remove_spares(&mut self) {
        for node in (self.first_spare..self.shell.nodes.len() as u32).rev() {
            if self.shell.nodes[node as usize].heir != NONE {
                continue;
            }
            let Some((leaving, entering)) = self.rim_at(node, true).zip(self.rim_at(node, false))
            else {
                continue;
            };
            let [before, after] = [entering, leaving].map(|side| self.shell.along(side, self.now));
            if before.cross(after).length() < GAIN * self.scale.width * (before + after).length() {
                let towards = |side: u32| (side, *self.shell.node(next(side)));
                let ways = [towards(leaving), towards(self.shell.twin(entering))];
                ways.into_iter()
                    .any(|(side, kept)| self.collapse(side, kept));
            }
        }
    }

    fn is_spare(&self, node: u32) -> bool {
        node >= self.first_spare
    }

    /// In widths.
    fn length(&self, side: u32) -> f32 {
        self.shell.along(side, self.now).length() / self.scale.width
    }

    fn rim_at(&self, node: u32, leaving: bool) -> Option<u32> {
        let fan = self.shell.fan(self.shell.nodes[node as usize].corner);
        let mut sides = fan.map(|corner| if leaving { corner } else { previous(corner) });
        sides.find(|&side| self.shell.is_rim(side))
    }

    /// Adds a node `at` so many widths along a rim side, if the triangles on both hands can be cut there.
    fn split_rim(&mut self, side: u32, at: f32) -> bool {
        let fraction = at / self.length(side);
        let [start, end, _] = self.shell.triangle(side);
        let home = start.home.lerp(end.home, fraction);
        let mut node = Node {
            home,
            offset: start.shift(self.now).lerp(end.shift(self.now), fraction),
            velocity: glam::Vec3A::ZERO,
            normal: crate::math::direction(start.normal.lerp(end.normal, fraction))
                .unwrap_or(start.normal),
            corner: next(side),
            heir: NONE,
            role: Role::Rim,
        };
        node.steer(self.inward(side) * self.scale.width, self.now);
        let (id, twin) = (self.shell.nodes.len() as u32, self.shell.twin(side));
        if !(self.can_split(side, &node) && self.can_split(twin, &node)) {
            return false;
        }
        self.shell.nodes.push(node);
        let nearer = if fraction < 0.5 {
            [side, next(twin)]
        } else {
            [next(side), twin]
        };
        let origins = nearer.map(|corner| self.shell.corner(corner).origin);
        let halves = [
            self.shell.split(side, id, origins[0]),
            self.shell.split(twin, id, origins[1]),
        ];
        self.shell.link(side, halves[1]);
        self.shell.link(twin, halves[0]);
        self.plan_fan(next(side));
        true
    }

    fn can_split(&self, side: u32, node: &Node) -> bool {
        let [start, end, apex] = self.shell.triangle(side);
        let is_sound =
            |nodes| Snapshot::new(nodes, self.shell.face(side), self.now).is_sound(self.scale);
        self.snapshot(side).is_unopened()
            || [[start, node, apex], [node, end, apex]]
                .into_iter()
                .all(is_sound)
    }
}
