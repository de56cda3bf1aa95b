//! Small numeric helpers. Each gives the same bits in every build.

use alloc::vec::Vec;
use glam::Vec3A;

/// Adding this leaves a float's rounded value in the low bits, in two's complement.
pub(crate) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Makes `buffer` hold `len` copies of `value`, in the memory it already has if that is enough.
pub(crate) fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) {
    buffer.clear();
    buffer.resize(len, value);
}

/// Makes `buffer` hold `len` values that are all about to be overwritten.
pub(crate) fn make_room<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    buffer.truncate(len);
    buffer.reserve(len - buffer.len());
    // `resize` would write a vector of three floats in two pieces.
    let filler = [T::default(); 128];
    while buffer.len() < len {
        buffer.extend_from_slice(&filler[..filler.len().min(len - buffer.len())]);
    }
}

/// A hash table of this many words stays in the cache.
pub(crate) const CACHED_SLOTS: usize = 1 << 17;

/// The slots for at most this many keys: more while they fit the cache, since a collision costs a
/// mispredicted branch.
pub(crate) fn table_size(keys: usize) -> usize {
    (4 * keys)
        .min(CACHED_SLOTS)
        .max(2 * keys)
        .next_power_of_two()
}

/// Scatters a key over a hash table. Any of the low bits will do for the slot.
#[inline]
pub(crate) fn hash(key: u64) -> usize {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 >> 32 ^ (product >> 64) as u64) as usize
}

/// The direction of `vector` at any length, or `None` if it is zero or not finite.
#[inline]
pub(crate) fn direction(vector: Vec3A) -> Option<Vec3A> {
    if (1e-30..1e30).contains(&vector.length_squared()) {
        return Some(vector.normalize());
    }
    // Squaring would overflow or lose bits.
    let scaled = vector / vector.abs().max_element();
    scaled.is_finite().then(|| scaled.normalize())
}

/// Where `point` falls along the segment from `start` (0) to `end` (1), clamped to it.
pub(crate) fn fraction_along(start: Vec3A, end: Vec3A, point: Vec3A) -> f32 {
    let along = (end - start).as_dvec3();
    let fraction = (point - start).as_dvec3().dot(along) / along.length_squared();
    (fraction as f32).clamp(0.0, 1.0)
}

/// Disjoint sets of `0..len`. A set's root is its least member, so a parent never follows its child.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    pub fn reset(&mut self, len: usize) {
        self.parents.clear();
        self.parents.extend(0..len as u32);
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Makes the sets of `0..len` in which the three members of each of `groups` are joined.
    pub fn reset_to_groups(&mut self, len: usize, groups: impl Iterator<Item = [u32; 3]> + Clone) {
        self.reset(len);
        // Passing the least parent on takes no search, and leaves few groups that span two sets.
        let parents = &mut self.parents[..];
        for [a, b, c] in groups.clone() {
            let [a, b, c] = [a as usize, b as usize, c as usize];
            let least = parents[a].min(parents[b]).min(parents[c]);
            (parents[a], parents[b], parents[c]) = (least, least, least);
        }
        self.roots();
        for [a, b, c] in groups {
            let parent = |member: u32| self.parents[member as usize];
            if (parent(a) ^ parent(b)) | (parent(a) ^ parent(c)) != 0 {
                self.join_three([a, b, c]);
            }
        }
    }

    /// Also points the members at their root, so that their other groups are seen to be joined.
    #[inline]
    fn join_three(&mut self, [a, b, c]: [u32; 3]) {
        let roots = [self.root(a), self.root(b), self.root(c)];
        let least = roots[0].min(roots[1]).min(roots[2]);
        for member in [roots[0], roots[1], roots[2], a, b, c] {
            self.parents[member as usize] = least;
        }
    }

    /// The root of every member.
    pub fn roots(&mut self) -> &[u32] {
        let parents = &mut self.parents[..];
        for member in 0..parents.len() {
            parents[member] = parents[parents[member] as usize];
        }
        parents
    }
}
