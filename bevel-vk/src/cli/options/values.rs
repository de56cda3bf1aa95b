//! How option values are spelled.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bevel_core::field::{Edges, Profile};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::bench::{Contender, Scene};
use crate::prepare::{Method, Up};
use crate::render::{Background, Rims, View};

/// A choice with a name for each value, on the command line and in the viewer's menus.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Every value.
    const NAMES: &[(&str, Self)];

    /// This value's name.
    fn name(self) -> &'static str {
        let found = Self::NAMES.iter().find(|(_, value)| *value == self);
        found.map_or("", |(name, _)| name)
    }
}

macro_rules! names {
    ($($kind:ty { $($name:literal => $value:ident),+ })+) => {$(
        impl Named for $kind {
            const NAMES: &[(&str, Self)] = &[$(($name, Self::$value)),+];
        }
    )+};
}

names! {
    Method {
        "field" => Field, "classic" => Classic, "article" => Article,
        "chamfer" => Chamfer, "dominant" => Dominant, "flat" => Flat
    }
    View {
        "color" => Color, "normal" => Normal, "position" => Position, "mask" => Mask,
        "creases" => Creases, "wireframe" => Wireframe, "cost" => Cost
    }
    Profile { "soft" => Soft, "round" => Round, "flat" => Flat }
    Edges { "all" => All, "convex" => Convex, "concave" => Concave }
    Rims { "bend" => Bend, "clip" => Clip, "keep" => Keep }
    Background { "studio" => Studio, "environment" => Environment, "transparent" => Transparent }
    Up { "y" => Y, "z" => Z }
}

#[cfg(feature = "viewer")]
names! {
    crate::gpu::PresentMode { "vsync" => Vsync, "mailbox" => Mailbox, "immediate" => Immediate }
}

impl Named for bool {
    const NAMES: &[(&str, Self)] = &[("on", true), ("off", false)];
}

impl Named for Scene {
    const NAMES: &[(&str, Self)] = &Self::ALL;
}

impl Named for Contender {
    const NAMES: &[(&str, Self)] = &Self::ALL;
}

/// Parses a choice, and lists its names in help and errors.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES.iter().map(|(name, _)| name)).try_map(|text| {
        let found = T::NAMES.iter().find(|(name, _)| *name == text);
        found.map(|(_, value)| *value).ok_or("no such value")
    })
}

/// Parses a number in a range, which rules out NaN too.
pub fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "expected a number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

/// Finite numbers with commas between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers<const N: usize>(pub [f32; N]);

impl<const N: usize> FromStr for Numbers<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let finite = |part: &str| part.trim().parse().ok().filter(|x: &f32| x.is_finite());
        let numbers: Option<Vec<f32>> = text.split(',').map(finite).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers
            .map(Self)
            .ok_or_else(|| format!("expected {N} numbers with commas between"))
    }
}

impl<const N: usize> fmt::Display for Numbers<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.map(|number| number.to_string()).join(","))
    }
}

/// Parses linear red, green and blue.
pub fn color(text: &str) -> Result<Numbers<3>, String> {
    let color: Numbers<3> = text.parse()?;
    let valid = color.0.iter().all(|channel| (0.0..=1.0).contains(channel));
    valid
        .then_some(color)
        .ok_or("expected red, green and blue from 0 to 1".into())
}

/// Parses yaw and pitch.
pub fn orbit(text: &str) -> Result<Numbers<2>, String> {
    let angles: Numbers<2> = text.parse()?;
    (angles.0[1].abs() <= 90.0)
        .then_some(angles)
        .ok_or("expected a pitch from -90 to 90".into())
}

/// Two counts above zero, as in `1920x1080`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub [u32; 2]);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = |part: &str| part.parse().ok().filter(|&count| count > 0);
        let parts = text.split_once(['x', 'X']);
        let size = parts.and_then(|(width, height)| Some([count(width)?, count(height)?]));
        size.map(Self)
            .ok_or("expected two whole numbers above zero with an x between")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.0[0], self.0[1])
    }
}
