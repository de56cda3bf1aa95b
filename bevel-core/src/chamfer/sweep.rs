//! Moves the rims inward, dealing with each squeezed triangle in the order it happens.

use super::motion::{Scale, Snapshot};
use super::queue::Queue;
use super::shell::{Face, Role, Shell, next, previous};
use super::source::Seams;
use alloc::vec::Vec;
use glam::Vec3A;

/// Edits allowed for each triangle, on average. After that nodes only stop, which bounds the work.
const EDITS_PER_TRIANGLE: usize = 8;

/// When each triangle needs attention.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    pub queue: Queue,
    /// Room for the corners round the nodes of one edit.
    pub fans: [Vec<u32>; 2],
}

impl Schedule {
    pub fn run(&mut self, shell: &mut Shell, slivers: &[u32], seams: Seams, scale: Scale) {
        self.queue.reset(shell.faces.len());
        let edits_left = EDITS_PER_TRIANGLE * shell.faces.len();
        let first_spare = shell.nodes.len() as u32;
        let mut sweep = Sweep {
            shell,
            schedule: self,
            seams,
            scale,
            now: 0.0,
            first_spare,
            edits_left,
        };
        slivers
            .iter()
            .for_each(|&corner| sweep.remove_sliver(corner));
        for node in 0..first_spare {
            if sweep.shell.nodes[node as usize].is_held() {
                sweep.shield(node);
            }
        }
        for triangle in 0..sweep.shell.faces.len() {
            let deadline = sweep.deadline(triangle);
            sweep.schedule.queue.set(3 * triangle as u32, deadline);
        }
        while let Some((corner, deadline)) =
            sweep.schedule.queue.pop(|soon| sweep.shell.fetch(soon))
        {
            sweep.now = sweep.schedule.queue.now();
            sweep.relieve(corner, deadline);
        }
        sweep.now = 1.0;
        sweep.remove_spares();
    }
}

pub(super) struct Sweep<'a> {
    pub shell: &'a mut Shell,
    pub schedule: &'a mut Schedule,
    pub seams: Seams<'a>,
    pub scale: Scale,
    pub now: f32,
    /// Nodes from this one on were added along the way.
    pub first_spare: u32,
    edits_left: usize,
}

impl Sweep<'_> {
    pub fn snapshot(&self, corner: u32) -> Snapshot<'_> {
        Snapshot::new(
            self.shell.triangle(corner),
            self.shell.face(corner),
            self.now,
        )
    }

    /// Works out the deadline of the triangle with this corner.
    pub fn plan(&mut self, corner: u32) {
        let deadline = self.deadline(corner as usize / 3);
        self.schedule.queue.set(corner, deadline);
    }

    #[inline(always)]
    fn deadline(&self, triangle: usize) -> f32 {
        let (shell, face) = (&*self.shell, self.shell.faces[triangle]);
        if face == Face::Removed {
            return f32::INFINITY;
        }
        let [a, b, c] = &shell.corners.as_chunks().0[triangle];
        let nodes = [
            &shell.nodes[a.node as usize],
            &shell.nodes[b.node as usize],
            &shell.nodes[c.node as usize],
        ];
        Snapshot::new(nodes, face, self.now).deadline(self.scale)
    }

    /// Plans every triangle round the node at `corner`.
    pub fn plan_fan(&mut self, corner: u32) {
        let mut fan = core::mem::take(&mut self.schedule.fans[0]);
        fan.clear();
        fan.extend(self.shell.fan(corner));
        fan.iter().for_each(|&corner| self.plan(corner));
        self.schedule.fans[0] = fan;
    }

    /// A triangle's sides at `time`, shortest first.
    pub fn sides_by_length(&self, corner: u32, time: f32) -> [u32; 3] {
        let key = |side: u32| {
            let length = self.shell.along(side, time).length_squared();
            u64::from(length.to_bits()) << 32 | u64::from(side)
        };
        let [a, b, c] = [key(corner), key(next(corner)), key(previous(corner))];
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        [least as u32, (a ^ b ^ c ^ least ^ most) as u32, most as u32]
    }

    /// Rounding decides which way a sliver faces, so it goes even where no rim comes near it.
    fn remove_sliver(&mut self, corner: u32) {
        while self.edits_left > 0
            && self.shell.face(corner) == Face::Surface
            && !self.snapshot(corner).is_sound(self.scale)
        {
            self.edits_left -= 1;
            let [shortest, _, longest] = self.sides_by_length(corner, 0.0);
            if !(self.flip_slivers(longest) || self.merge_rim(shortest) || self.absorb(shortest)) {
                return;
            }
        }
    }

    fn relieve(&mut self, corner: u32, deadline: f32) {
        if self.edits_left > 0 {
            self.edits_left -= 1;
            if self.edit(corner, deadline) {
                return self.plan(corner);
            }
        }
        self.stop(corner);
    }

    fn edit(&mut self, corner: u32, deadline: f32) -> bool {
        let sides @ [shortest, middle, longest] = self.sides_by_length(corner, deadline);
        self.merge_rim(shortest)
            || self.flip(longest, deadline)
            || self.flip(middle, deadline)
            || sides.into_iter().any(|side| self.absorb(side))
            || self.flip_slivers(longest)
            || self.push(corner)
            || self.dent(longest)
    }

    /// Has an inner node that is in the way, and cannot be removed, ride along with the rim.
    fn push(&mut self, corner: u32) -> bool {
        let corners = [corner, next(corner), previous(corner)];
        let Some(inner) = corners
            .into_iter()
            .find(|&at| self.shell.node(at).role == Role::Inner)
        else {
            return false;
        };
        let [node, a, b] = self.shell.triangle(inner);
        let movers = f32::from(u8::from(a.is_moving()) + u8::from(b.is_moving()));
        let velocity = ((a.velocity + b.velocity) / movers).reject_from_normalized(node.normal);
        let node = self.shell.node_id(inner) as usize;
        self.shell.nodes[node].steer(velocity, self.now);
        self.shell.nodes[node].role = Role::Pushed;
        self.plan_fan(inner);
        true
    }

    /// Stops the nodes that squeeze a triangle.
    fn stop(&mut self, corner: u32) {
        let growth = self.snapshot(corner).growth();
        let worst = growth.into_iter().fold(0.0, f32::min);
        let nodes = [corner, next(corner), previous(corner)].map(|at| self.shell.node_id(at));
        let stopping: [Option<u32>; 3] = core::array::from_fn(|k| {
            let squeezes = worst == 0.0 || growth[k] <= 0.05 * worst;
            (squeezes && self.shell.nodes[nodes[k] as usize].is_moving()).then_some(nodes[k])
        });
        for node in stopping.into_iter().flatten() {
            self.shell.nodes[node as usize].steer(Vec3A::ZERO, self.now);
        }
        for node in stopping.into_iter().flatten() {
            self.shield(node);
            self.plan_fan(self.shell.nodes[node as usize].corner);
        }
    }
}
