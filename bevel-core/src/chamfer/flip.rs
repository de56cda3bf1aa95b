//! Turns the edge between two triangles, to let a node pass.

use super::motion::Snapshot;
use super::shell::{Corner, Face, NONE, next, previous};
use super::sweep::Sweep;

/// How far a flip may move the surface, in widths.
const TOLERANCE: f32 = 0.2;
/// The most corners of a fan that are searched for an edge.
const FAN_SEARCH: usize = 24;
/// The most slivers looked through to find the outermost.
const SLIVER_DEPTH: usize = 64;

impl Sweep<'_> {
    /// Flips `side` if both new triangles outlast `deadline`.
    pub fn flip(&mut self, side: u32, deadline: f32) -> bool {
        let Some(triangles) = self.flipped(side) else {
            return false;
        };
        let deadlines = [
            triangles[0].deadline(self.scale),
            triangles[1].deadline(self.scale),
        ];
        let twin = self.shell.twin(side);
        let gains = deadlines[0].min(deadlines[1]) > deadline + 0.01 * (deadline - self.now);
        if !gains || self.has_edge(previous(side), previous(twin)) {
            return false;
        }
        self.turn(side);
        self.schedule.queue.set(side, deadlines[0]);
        self.schedule.queue.set(twin, deadlines[1]);
        true
    }

    /// Slivers without area may be stacked, each along the longest side of the one before. Only the
    /// outermost has a sound neighbour to be flipped with.
    pub fn flip_slivers(&mut self, mut side: u32) -> bool {
        for _ in 0..SLIVER_DEPTH {
            let twin = self.shell.twin(side);
            if twin == NONE
                || self.shell.face(side) != Face::Surface
                || self.snapshot(side).is_sound(self.scale)
            {
                return false;
            }
            if self.flipped(side).is_some() && !self.has_edge(previous(side), previous(twin)) {
                self.turn(side);
                self.plan(side);
                self.plan(twin);
                return true;
            }
            side = self.sides_by_length(twin, self.now)[2];
        }
        false
    }

    /// The two triangles that a flip would leave, if they are sound and keep the shape and its seams.
    fn flipped(&self, side: u32) -> Option<[Snapshot<'_>; 2]> {
        let (shell, twin) = (&*self.shell, self.shell.twin(side));
        let face = shell.face(side);
        if twin == NONE || shell.face(twin) != face || self.seams.runs_along(shell, side) {
            return None;
        }
        let ([a, b, c], d) = (shell.triangle(side), shell.node(previous(twin)));
        let triangles = [
            Snapshot::new([a, d, c], face, self.now),
            Snapshot::new([b, c, d], face, self.now),
        ];
        // The back of a card may already have an edge between two held nodes.
        if core::ptr::eq(c, d)
            || (c.is_held() && d.is_held())
            || !triangles
                .iter()
                .all(|triangle| triangle.is_sound(self.scale))
        {
            return None;
        }
        let across = a.to(b, self.now).cross(c.to(d, self.now));
        let gap = across.dot(a.to(c, self.now)).abs();
        (gap <= TOLERANCE * self.scale.width * across.length()).then_some(triangles)
    }

    /// Whether the nodes at two corners are already joined. Two huge fans are taken to be apart.
    fn has_edge(&self, a: u32, b: u32) -> bool {
        for (hub, other) in [(a, b), (b, a)] {
            let other = self.shell.node_id(other);
            let mut fan = self.shell.fan(hub);
            let touches = |corner| {
                [next(corner), previous(corner)]
                    .map(|at| self.shell.node_id(at))
                    .contains(&other)
            };
            if fan.by_ref().take(FAN_SEARCH).any(touches) {
                return true;
            }
            if fan.next().is_none() {
                break;
            }
        }
        false
    }

    fn turn(&mut self, side: u32) {
        let shell = &mut *self.shell;
        let twin = shell.twin(side);
        let before = [(side, twin), (twin, side)]
            .map(|(own, other)| (own, shell.corner(previous(other)), shell.twin(next(other))));
        for (own, apex, outer) in before {
            shell.corners[next(own) as usize] = Corner { twin: NONE, ..apex };
            shell.link(own, outer);
            let start = shell.node_id(own);
            shell.nodes[start as usize].corner = own;
        }
        shell.link(next(side), next(twin));
    }
}
