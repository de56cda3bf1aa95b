//! Cuts an outline into trapezoids with a line that sweeps along x.
//!
//! By Green's theorem any pairing of lower sides with upper sides sums to the same integral, so an
//! outline that rounding has made cross itself still comes out right.

use super::Frame;
use super::outline::Outline;
use alloc::vec::Vec;
use glam::Vec2;

pub(super) struct Trapezoid {
    pub left: f32,
    pub right: f32,
    /// Its y at `left`, and its slope.
    pub lower: Vec2,
    pub upper: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    at: Vec2,
    before: u32,
    after: u32,
}

/// A side that is not upright, from left to right.
#[derive(Clone, Copy, Debug)]
struct Side {
    start: Vec2,
    slope: f32,
    end: f32,
}

impl Side {
    #[inline]
    fn new(start: Vec2, end: Vec2) -> Self {
        Self {
            start,
            slope: (end.y - start.y) / (end.x - start.x),
            end: end.x,
        }
    }

    #[inline]
    fn y(&self, x: f32) -> f32 {
        self.start.y + self.slope * (x - self.start.x)
    }
}

/// A trapezoid whose right side the sweep has yet to reach.
#[derive(Clone, Copy, Debug)]
struct Strip {
    left: f32,
    sides: [Side; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    corners: Vec<Corner>,
    order: Vec<u32>,
    strips: Vec<Strip>,
    /// Lower and upper sides waiting to be paired.
    loose: [Vec<Side>; 2],
    /// The y of each corner on the sweep line that is not the end of a strip's side.
    intruders: Vec<f32>,
}

impl Sweep {
    pub fn run(&mut self, outline: &Outline, frame: &Frame, mut emit: impl FnMut(Trapezoid)) {
        self.project(outline, frame);
        self.strips.clear();
        let mut start = 0;
        while start < self.order.len() {
            let x_of = |&corner: &u32| self.corners[corner as usize].at.x;
            let x = x_of(&self.order[start]);
            let count = self.order[start..]
                .iter()
                .take_while(|corner| x_of(corner) <= x)
                .count();
            self.start_sides(start, count, x);
            self.close_strips(x, &mut emit);
            self.open_strips(x);
            start += count.max(1);
        }
    }

    /// Sorts the corners by x, and gives those a rounding error apart the same x.
    fn project(&mut self, outline: &Outline, frame: &Frame) {
        self.corners.clear();
        for points in outline.loops().filter(|points| points.len() >= 3) {
            let first = self.corners.len() as u32;
            let last = first + points.len() as u32 - 1;
            self.corners
                .extend(points.iter().zip(first..).map(|(&point, index)| Corner {
                    at: frame.project(point.at),
                    before: if index == first { last } else { index - 1 },
                    after: if index == last { first } else { index + 1 },
                }));
        }
        self.order.clear();
        self.order.extend(0..self.corners.len() as u32);
        let corners = &mut self.corners;
        self.order.sort_unstable_by(|&a, &b| {
            corners[a as usize]
                .at
                .x
                .total_cmp(&corners[b as usize].at.x)
        });
        let mut line = f32::MIN;
        for &corner in &self.order {
            let x = &mut corners[corner as usize].at.x;
            // The floor keeps slopes finite.
            if *x - line > outline.resolution.max(1e-9) {
                line = *x;
            }
            *x = line;
        }
    }

    /// Collects the sides that start on the sweep line.
    fn start_sides(&mut self, start: usize, count: usize, x: f32) {
        self.intruders.clear();
        for &corner in &self.order[start..start + count] {
            let Corner { at, before, after } = self.corners[corner as usize];
            let neighbours = [after, before].map(|corner| self.corners[corner as usize].at);
            for (loose, end) in self.loose.iter_mut().zip(neighbours) {
                if end.x > x {
                    loose.push(Side::new(at, end));
                }
            }
            if neighbours.iter().all(|end| end.x >= x) {
                self.intruders.push(at.y);
            }
        }
    }

    fn close_strips(&mut self, x: f32, emit: &mut impl FnMut(Trapezoid)) {
        self.strips.retain(|strip| {
            let [lower, upper] = strip.sides;
            let split = |y: &f32| (lower.y(x)..=upper.y(x)).contains(y);
            if lower.end > x && upper.end > x && !self.intruders.iter().any(split) {
                return true;
            }
            emit(Trapezoid {
                left: strip.left,
                right: x,
                lower: Vec2::new(lower.y(strip.left), lower.slope),
                upper: Vec2::new(upper.y(strip.left), upper.slope),
            });
            for (loose, side) in self.loose.iter_mut().zip(strip.sides) {
                if side.end > x {
                    loose.push(side);
                }
            }
            false
        });
    }

    fn open_strips(&mut self, x: f32) {
        for loose in &mut self.loose {
            loose.sort_unstable_by(|a, b| {
                a.y(x).total_cmp(&b.y(x)).then(a.slope.total_cmp(&b.slope))
            });
        }
        let [lowers, uppers] = &mut self.loose;
        let pairs = lowers.drain(..).zip(uppers.drain(..));
        self.strips.extend(pairs.map(|(lower, upper)| Strip {
            left: x,
            sides: [lower, upper],
        }));
    }
}
