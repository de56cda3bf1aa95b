//! Connected pieces of the mesh: which way each faces, and which part each triangle is in.

use super::{Analysis, FLIPPED, NONE};
use crate::math::refill;

impl Analysis {
    pub(super) fn find_flipped(&mut self) {
        // Only crowded edges can join triangles that are wound against each other.
        self.mixed_windings = false;
        for index in 0..self.scratch.crowded.len() {
            let side = self.scratch.crowded[index].side as usize;
            if self
                .twin(side)
                .is_none_or(|twin| self.point(side) != self.point(twin))
            {
                continue;
            }
            if !core::mem::replace(&mut self.mixed_windings, true) {
                refill(&mut self.scratch.table, self.faces.len(), NONE);
            }
            if self.scratch.table[side / 3] == NONE {
                self.orient_shell(side / 3);
            }
        }
    }

    /// Spreads one winding over the shell of `seed`, then calls the lesser area flipped.
    fn orient_shell(&mut self, seed: usize) {
        self.scratch.queue.clear();
        self.scratch.queue.push(seed as u32);
        self.scratch.table[seed] = 0;
        let (mut visited, mut areas) = (0, [0.0; 2]);
        while let Some(&triangle) = self.scratch.queue.get(visited) {
            let triangle = triangle as usize;
            let winding = self.scratch.table[triangle];
            let [a, b, _] = self.scaled_sides(triangle);
            areas[winding as usize] += f64::from(a.cross(b).length());
            for side in 3 * triangle..3 * triangle + 3 {
                if let Some(twin) = self
                    .twin(side)
                    .filter(|twin| self.scratch.table[twin / 3] == NONE)
                {
                    self.scratch.table[twin / 3] =
                        winding ^ u32::from(self.across(side, twin).1 < 0.0);
                    self.scratch.queue.push(twin as u32 / 3);
                }
            }
            visited += 1;
        }
        let minority = self.minority_winding(areas);
        for &triangle in &self.scratch.queue {
            if self.scratch.table[triangle as usize] == minority {
                self.flags[triangle as usize] |= FLIPPED;
                self.report.flipped += 1;
            }
        }
    }

    /// The winding with less area or, between equals, the one that faces into the shell.
    fn minority_winding(&self, areas: [f64; 2]) -> u32 {
        if (areas[0] - areas[1]).abs() > 1e-4 * areas[0] {
            return u32::from(areas[1] < areas[0]);
        }
        let shell = self.scratch.queue.iter().map(|&triangle| triangle as usize);
        let corners = |triangle: usize| {
            self.faces[triangle].map(|point| self.points[point as usize].as_dvec3())
        };
        let centre =
            shell.clone().flat_map(corners).sum::<glam::DVec3>() / (3 * shell.len()) as f64;
        let volumes = shell.map(|triangle| {
            let [a, b, c] = corners(triangle).map(|corner| corner - centre);
            a.dot(b.cross(c)) * [1.0, -1.0][self.scratch.table[triangle] as usize]
        });
        u32::from(volumes.sum::<f64>() >= 0.0)
    }

    pub(super) fn find_parts(&mut self) {
        let sets = &mut self.scratch.sets;
        let faces = self.faces.iter().zip(&self.flags);
        let faces = faces.filter(|(_, flags)| *flags & super::SKIPPED == 0);
        sets.reset_to_groups(self.points.len(), faces.map(|(&face, _)| face));
        let (roots, numbers) = (sets.roots(), &mut self.scratch.table);
        refill(numbers, roots.len(), NONE);
        self.parts.clear();
        self.parts
            .extend(self.faces.iter().zip(&self.flags).map(|(face, flags)| {
                if flags & super::SKIPPED != 0 {
                    return 0;
                }
                let number = &mut numbers[roots[face[0] as usize] as usize];
                if *number == NONE {
                    *number = self.report.parts as u32;
                    self.report.parts += 1;
                }
                *number
            }));
    }
}
