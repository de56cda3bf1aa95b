//! Orders a shell's triangles in compact patches, which suit the vertex cache.

use super::shell::{Face, Shell};
use alloc::vec::Vec;

/// A patch has this many triangles, which use about as many vertices as a cache holds.
pub(super) const PATCH: usize = 48;

#[derive(Debug, Default)]
pub(super) struct Patches {
    /// Whether each triangle is spoken for. One more, always set, stands for what is across a border.
    taken: Vec<bool>,
    /// Triangles next to earlier patches.
    seeds: Vec<u32>,
}

impl Patches {
    /// Visits every triangle that is left, a patch at a time.
    pub fn for_each(&mut self, shell: &Shell, mut visit: impl FnMut(&[u32])) {
        self.taken.clear();
        let removed = shell.faces.iter().map(|&face| face == Face::Removed);
        self.taken.extend(removed.chain([true]));
        let mut found = [0; 3 * PATCH + 1];
        for first in 0..shell.faces.len() as u32 {
            let mut next = Some(first);
            while let Some(seed) = next {
                if !self.taken[seed as usize] {
                    visit(self.grow(shell, seed, &mut found));
                }
                next = self.seeds.pop();
            }
        }
    }

    /// Spreads breadth first. Whether a neighbour is new cannot be predicted, so nothing branches on it.
    fn grow<'a>(&mut self, shell: &Shell, seed: u32, found: &'a mut [u32]) -> &'a [u32] {
        let (taken, triangles) = (&mut self.taken[..], shell.corners.as_chunks::<3>().0);
        (found[0], taken[seed as usize]) = (seed, true);
        let (mut size, mut count) = (0, 1);
        while size < count.min(PATCH) {
            for corner in &triangles[found[size] as usize] {
                let neighbour = (corner.twin as usize / 3).min(taken.len() - 1);
                found[count] = neighbour as u32;
                count += usize::from(!core::mem::replace(&mut taken[neighbour], true));
            }
            size += 1;
        }
        for &spare in &found[size..count] {
            taken[spare as usize] = false;
        }
        self.seeds.extend_from_slice(&found[size..count]);
        &found[..size]
    }
}
