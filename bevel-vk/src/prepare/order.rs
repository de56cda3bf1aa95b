//! Orders triangles so that the GPU shades few vertices or pixels twice, and vertices so that it reads them in turn.
//!
//! The method is Tipsify (Sander, Nehab and Barczak, 2007): draw all the triangles around one
//! vertex, then move to a neighbour that will still be in the cache when its own are drawn. The
//! islands that this leaves go from the outside in.

use std::cmp::Reverse;

use glam::Vec3;

use crate::model::{AlphaMode, Bounds, Material, Object};

/// Small enough to suit GPUs that share vertices only within a batch.
const CACHE_SIZE: u32 = 16;
/// Few, so that neighbours mostly stay together.
const LEVELS_PER_DIAGONAL: f32 = 16.0;

/// The same primitives, with each triangle's corners in the same order.
pub(super) fn reordered(object: &Object, materials: &[Material]) -> Object {
    let (mut walk, bounds) = (Walk::new(object), object.bounds());
    for primitive in &object.primitives {
        let triangles = primitive.indices.start / 3..primitive.indices.end / 3;
        // What shows through what depends on the order that the author chose.
        if materials[primitive.material].alpha_mode == AlphaMode::Blend {
            triangles.for_each(|triangle| walk.draw(triangle));
        } else {
            let islands = walk.draw_in_fans(triangles);
            outermost_first(&mut walk.indices, &islands, object, bounds);
        }
    }

    let mut renumbered = vec![None; object.positions.len()];
    let mut sources = Vec::with_capacity(object.positions.len());
    let indices = walk.indices.iter().map(|&vertex| {
        *renumbered[vertex as usize].get_or_insert_with(|| {
            sources.push(vertex);
            sources.len() as u32 - 1
        })
    });
    let indices = indices.collect();
    object.remapped(&sources, indices)
}

/// Sorts the islands that begin at `starts`, up to the end of `indices`, by how far out of the object
/// they face. Those are the likeliest to hide others, whose pixels then go unshaded.
fn outermost_first(indices: &mut [u32], starts: &[usize], object: &Object, bounds: Bounds) {
    let Some(&first) = starts.first() else { return };
    let level = |island: &[u32]| {
        let (mut height, mut area) = (0.0, 0.0);
        for triangle in island.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|vertex| {
                (Vec3::from(object.positions[vertex as usize]) - bounds.center())
                    / bounds.diagonal()
            });
            let doubled = (b - a).cross(c - a);
            height += doubled.dot(a);
            area += doubled.length();
        }
        (height / area * LEVELS_PER_DIAGONAL).floor() as i32
    };
    let ends = starts[1..].iter().copied().chain([indices.len()]);
    let mut islands: Vec<_> = (starts.iter().zip(ends))
        .map(|(&start, end)| &indices[start..end])
        .collect();
    islands.sort_by_cached_key(|island| Reverse(level(island)));
    let sorted = islands.concat();
    indices[first..].copy_from_slice(&sorted);
}

struct Walk<'a> {
    triangles: &'a [[u32; 3]],
    /// The triangles around vertex `v` are `fans[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    fans: Vec<u32>,
    /// How many triangles each vertex still waits for.
    waiting: Vec<u32>,
    drawn: Vec<bool>,
    /// When each vertex entered the cache, on a clock that counts misses.
    entered: Vec<u32>,
    clock: u32,
    indices: Vec<u32>,
}

impl<'a> Walk<'a> {
    fn new(object: &'a Object) -> Self {
        let mut waiting = vec![0; object.positions.len()];
        for &vertex in &object.indices {
            waiting[vertex as usize] += 1;
        }
        let mut total = 0;
        let ends = waiting.iter().chain([&0]).map(|count| {
            total += count;
            total
        });
        let mut starts: Vec<u32> = ends.collect();
        let mut fans = vec![0; object.indices.len()];
        for (corner, &vertex) in object.indices.iter().enumerate().rev() {
            starts[vertex as usize] -= 1;
            fans[starts[vertex as usize] as usize] = corner as u32 / 3;
        }
        Self {
            triangles: object.indices.as_chunks().0,
            starts,
            fans,
            waiting,
            drawn: vec![false; object.triangle_count()],
            entered: vec![0; object.positions.len()],
            clock: CACHE_SIZE + 1,
            indices: Vec::with_capacity(object.indices.len()),
        }
    }

    fn age(&self, vertex: u32) -> u32 {
        self.clock - self.entered[vertex as usize]
    }

    fn draw(&mut self, triangle: u32) {
        self.drawn[triangle as usize] = true;
        for vertex in self.triangles[triangle as usize] {
            self.indices.push(vertex);
            self.waiting[vertex as usize] -= 1;
            if self.age(vertex) > CACHE_SIZE {
                self.entered[vertex as usize] = self.clock;
                self.clock += 1;
            }
        }
    }

    /// Gives where in `indices` each island starts.
    fn draw_in_fans(&mut self, triangles: std::ops::Range<u32>) -> Vec<usize> {
        let (mut recent, mut islands) = (Vec::new(), Vec::new());
        for seed in triangles.clone() {
            if !self.drawn[seed as usize] {
                islands.push(self.indices.len());
                recent.push(self.triangles[seed as usize][0]);
            }
            while let Some(hub) = recent.pop() {
                if self.waiting[hub as usize] == 0 {
                    continue;
                }
                let before = self.indices.len();
                for at in self.starts[hub as usize]..self.starts[hub as usize + 1] {
                    let triangle = self.fans[at as usize];
                    if triangles.contains(&triangle) && !self.drawn[triangle as usize] {
                        self.draw(triangle);
                    }
                }
                let rim = self.indices[before..].iter().copied();
                let open = rim.filter(|&vertex| vertex != hub && self.waiting[vertex as usize] > 0);
                let lasts = |&vertex: &u32| {
                    self.age(vertex) + 2 * self.waiting[vertex as usize] <= CACHE_SIZE
                };
                recent.extend(open.clone());
                recent.extend(open.filter(lasts).max_by_key(|&vertex| self.age(vertex)));
            }
        }
        islands
    }
}
